import type { ValidateFunction } from 'ajv';
import { compileSchema } from '../platform/compile-schema.ts';
import { type LanguageEntry, languagesSchema } from './language-schema.ts';

export const validateLanguages: ValidateFunction<Record<string, Partial<LanguageEntry>>> =
  compileSchema(languagesSchema);
