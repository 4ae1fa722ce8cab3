import { oneLine } from '../wording.ts';

/** Writes a result, and waits while the reader is behind. */
export function print(text: string): Promise<void> {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}

export function warn(message: string): void {
  process.stderr.write(`${message.split('\n').map(oneLine).join('\n')}\n`);
}
