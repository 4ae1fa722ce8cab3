import { closeSync, constants, openSync, readSync } from 'node:fs';
import { codeOf } from '../../core/errors.ts';
import { Output } from '../output.ts';

const chunk = Buffer.alloc(65_536);
/** A writer that never pauses must not keep the box from checking the limits. */
const MAX_READS = 32;

/** The reading end of a named pipe. Unlike a file or a socket, a pipe loses nothing when /dev/stdout is reopened. */
export class Pipe extends Output {
  readonly descriptor: number;

  constructor(path: string, limit: number) {
    super(limit);
    this.descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  }

  /** Takes what is waiting. Returns false if no writer has it open. */
  drain(): boolean {
    try {
      for (let reads = 0; reads < MAX_READS; reads++) {
        const count = readSync(this.descriptor, chunk);
        if (count === 0) return false;
        this.add(chunk.subarray(0, count));
      }
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') throw error;
    }
    return true;
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
