// Errors about one submission. A command on one submission prints them, and a class's result keeps their diagnostic.

import { type Code, type DataOf, type Diagnostic, diagnostic, type Remedies, withAdvice } from './diagnostics.ts';
import { InputError, JudgeError, libraryName, messageOf, type Phrase } from './errors.ts';

export function remediesFor(nameOption = libraryName): Remedies {
  return { entry: nameOption('entry'), language: nameOption('language') };
}

function phraseOf(given: Diagnostic): Phrase {
  return (nameOption) => withAdvice(given, remediesFor(nameOption));
}

/** The submission cannot be judged as it is. */
export function refusal<C extends Code>(code: C, data: DataOf<C>): InputError {
  const cause = diagnostic(code, data);
  return new InputError(phraseOf(cause), cause);
}

/** This machine cannot judge it. */
export function judgeFault<C extends Code>(code: C, data: DataOf<C>): JudgeError {
  const cause = diagnostic(code, data);
  return new JudgeError(phraseOf(cause), cause);
}

/** What any error means for the submission that it stopped. */
export function diagnosticOf(error: unknown): Diagnostic {
  const known = (error instanceof InputError || error instanceof JudgeError) && error.diagnostic;
  return known || diagnostic('judge-failed', { cause: messageOf(error) });
}
