import type { Diagnostic } from './diagnostics.ts';
import type { OptionName } from './options.ts';

/** Names an option as the reader gives it, on the command line or in the library, with a value if there is one. */
export type OptionNamer = (option: OptionName, value?: string) => string;

/** A message. One that mentions an option is put into words only when its reader is known. */
export type Phrase = string | ((nameOption: OptionNamer) => string);

export const libraryName: OptionNamer = (option, value) =>
  `options.${option}${value === undefined ? '' : ` = ${JSON.stringify(value)}`}`;

export function phrased(phrase: Phrase, nameOption: OptionNamer): string {
  return typeof phrase === 'string' ? phrase : phrase(nameOption);
}

class PhrasedError extends Error {
  readonly phrase: Phrase;
  /** Set if the error is about one submission, and so can become part of its result. */
  readonly diagnostic: Diagnostic | undefined;

  constructor(phrase: Phrase, diagnostic?: Diagnostic) {
    super(phrased(phrase, libraryName));
    this.phrase = phrase;
    this.diagnostic = diagnostic;
  }
}

/** Something the user gave us is wrong. The message names the place and the remedy. */
export class InputError extends PhrasedError {
  override readonly name: string = 'InputError';
}

/** The judge could not do its job. This is never a submission's fault. */
export class JudgeError extends PhrasedError {
  override readonly name: string = 'JudgeError';
}

export function messageOf(error: unknown, nameOption = libraryName): string {
  if (error instanceof PhrasedError) return phrased(error.phrase, nameOption);
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

/** An InputError with `place` before its message. Any other error stays as it is. */
export function located(place: Phrase, error: unknown): unknown {
  if (!(error instanceof InputError)) return error;
  return new InputError((nameOption) => `${phrased(place, nameOption)}: ${messageOf(error, nameOption)}`);
}

/** Runs `read`, and puts `place` before the message of any InputError that it throws. */
export function at<T>(place: Phrase, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw located(place, error);
  }
}
