import type { ValidateFunction } from 'ajv';
import { compileSchema } from '../platform/compile-schema.ts';
import { type ProblemFile, problemSchema } from './schema.ts';

export const validateProblem: ValidateFunction<ProblemFile> = compileSchema(problemSchema);
