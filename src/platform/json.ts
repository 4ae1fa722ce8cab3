import type { ErrorObject, ValidateFunction } from 'ajv';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { InputError } from '../core/errors.ts';
import { clip, quoted } from '../core/wording.ts';

const SHOWN_LENGTH = 40;

/** Reads JSON that a person may have typed (comments and trailing commas are fine), and checks it against a schema. */
export function parseJson<T>(text: string, source: string, validate: ValidateFunction<T>): T {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
  } catch {
    throw new InputError(`${source}: this JSON is nested too deeply.`);
  }
  if (errors.length > 0) {
    const lines = text.slice(0, errors[0].offset).split('\n');
    const fault = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&');
    throw new InputError(
      `${source}, line ${lines.length}, column ${lines[lines.length - 1].length + 1}: ${fault.toLowerCase()}. ` +
        'The file must be JSON, in UTF-8.',
    );
  }
  return validated(value, source, validate);
}

export function validated<T>(value: unknown, source: string, validate: ValidateFunction<T>): T {
  if (validate(value)) return value;
  const [error] = validate.errors as ErrorObject[];
  const place = error.instancePath
    .replace(/\/(\d+)(?=\/|$)/g, '[$1]')
    .replaceAll('/', '.')
    .replace(/^\./, '');
  throw new InputError(`${source}${place && `, at ${place}`}: ${describe(error)}`);
}

/** Each value takes a character at least, so it stops there: deep lists would overflow the stack. */
function startOf(data: unknown): string {
  let values = 0;
  const text = JSON.stringify(data, (_, value: unknown) => (values++ <= SHOWN_LENGTH ? value : null));
  return clip(text ?? 'nothing', SHOWN_LENGTH);
}

function describe({ keyword, params, message, data, parentSchema }: ErrorObject): string {
  const found = startOf(data);
  const help = parentSchema?.description ? ` ${parentSchema.description}` : '';
  switch (keyword) {
    case 'additionalProperties':
      return `unknown key ${quoted(params.additionalProperty)}. Use ${Object.keys(parentSchema?.properties).join(', ')}.`;
    case 'required':
      return `the key "${params.missingProperty}" is missing. Add it.`;
    case 'enum':
      return `${found} is not allowed. Use ${params.allowedValues.map((value: unknown) => JSON.stringify(value)).join(', ')}.`;
    case 'const':
      return `${found} must be ${JSON.stringify(params.allowedValue)}.${help}`;
    case 'pattern':
      return `${found} has the wrong form.${help}`;
    default:
      return `${found} ${message}.${help}`;
  }
}
