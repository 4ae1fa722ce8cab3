import type { ValidateFunction } from 'ajv';
import { compileSchema } from '../core/compile-schema.ts';
import { type ProblemFile, problemSchema } from './schema.ts';

export const validateProblem: ValidateFunction<ProblemFile> = compileSchema(problemSchema);
