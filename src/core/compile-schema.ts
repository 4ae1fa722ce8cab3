import { Ajv, type SchemaObject, type ValidateFunction } from 'ajv';

export function createAjv(): Ajv {
  return new Ajv({ useDefaults: true, verbose: true, allowUnionTypes: true, code: { source: true, esm: true } });
}

/** Call this only from a `*.validator.ts` file: the build replaces those with their compiled code. */
export function compileSchema<T>(schema: SchemaObject): ValidateFunction<T> {
  return createAjv().compile<T>(schema);
}
