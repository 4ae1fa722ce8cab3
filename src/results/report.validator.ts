import type { ValidateFunction } from 'ajv';
import { compileSchema } from '../core/compile-schema.ts';
import { reportSchema, type StoredReport } from './report-schema.ts';

export const validateReport: ValidateFunction<StoredReport> = compileSchema(reportSchema);
