import { oneLine } from '../core/wording.ts';

/** Writes a result, and waits while the reader is behind. False if the reader has gone. */
export function print(text: string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}

export function warn(message: string): void {
  process.stderr.write(`${message.split('\n').map(oneLine).join('\n')}\n`);
}
