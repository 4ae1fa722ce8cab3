import type { ValidateFunction } from 'ajv';
import { compileSchema } from '../core/compile-schema.ts';
import { type JobData, jobSchema, type Reply, replySchema } from './job-schema.ts';

export const validateJob: ValidateFunction<JobData> = compileSchema(jobSchema);
export const validateReply: ValidateFunction<Reply> = compileSchema(replySchema);
