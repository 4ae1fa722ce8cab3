import type { ValidateFunction } from 'ajv';
import { compileSchema } from '../platform/compile-schema.ts';
import { type Report, reportSchema } from './report-schema.ts';

export const validateReport: ValidateFunction<Report> = compileSchema(reportSchema);
