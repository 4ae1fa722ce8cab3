import type { ValidateFunction } from 'ajv';
import { compileSchema } from '../../core/compile-schema.ts';
import { type GradingRecord, recordSchema } from './record-schema.ts';

export const validateRecord: ValidateFunction<GradingRecord> = compileSchema(recordSchema);
