import type { ValidateFunction } from 'ajv';
import { compileSchema } from './compile-schema.ts';
import { OPTIONS } from './options.ts';

/** Takes `{ COMMAND: options }`. */
export const validateOptions: ValidateFunction = compileSchema({
  type: 'object',
  properties: Object.fromEntries(
    Object.entries(OPTIONS).map(([command, properties]) => [
      command,
      { type: 'object', additionalProperties: false, properties },
    ]),
  ),
});
