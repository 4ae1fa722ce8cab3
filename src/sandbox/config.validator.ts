import type { ValidateFunction } from 'ajv';
import type { FromSchema } from 'json-schema-to-ts';
import { compileSchema } from '../core/compile-schema.ts';
import { OPTIONS } from '../core/options.ts';

const configSchema = {
  type: 'object',
  additionalProperties: false,
  properties: { isolation: { enum: OPTIONS.judge.isolation.enum } },
} as const;

export const validateConfig: ValidateFunction<FromSchema<typeof configSchema>> = compileSchema(configSchema);
