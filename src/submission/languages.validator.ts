import type { ValidateFunction } from 'ajv';
import { compileSchema } from '../core/compile-schema.ts';
import { languagesSchema, type StoredLanguage } from './language-schema.ts';

export const validateLanguages: ValidateFunction<Record<string, StoredLanguage>> = compileSchema(languagesSchema);
