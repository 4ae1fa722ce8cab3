/** Something the user gave us is wrong. The message names the place and the remedy. */
export class InputError extends Error {
  override readonly name: string = 'InputError';
}

/** The judge could not do its job. This is never a submission's fault. */
export class JudgeError extends Error {
  override readonly name: string = 'JudgeError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as { code?: string } | undefined)?.code;
}

/** Runs `read`, and puts `place` before the message of any InputError that it throws. */
export function at<T>(place: string | (() => string), read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${typeof place === 'string' ? place : place()}: ${error.message}`);
  }
}
