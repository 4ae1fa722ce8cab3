import { closeSync, fstatSync, readSync, writeSync } from 'node:fs';
import { STDERR_END_BYTES, STDERR_GAP } from '../types.ts';
import { type Call, cString, syscall } from './kernel.ts';

const MFD_CLOEXEC = 1;
const NAME = cString('stream');

/** A run's standard streams. They are files in memory: a program never blocks on them, and can open /dev/stdin. */
export class Streams {
  private readonly descriptors = [0, 1, 2].map(() => syscall('memfd_create', NAME, MFD_CLOEXEC));

  constructor(input: string) {
    writeSync(this.descriptors[0], input, 0);
  }

  redirections(): Call[] {
    return this.descriptors.map((descriptor, target) => ['dup3', descriptor, target]);
  }

  sizes(): { stdout: number; stderr: number } {
    return { stdout: fstatSync(this.descriptors[1]).size, stderr: fstatSync(this.descriptors[2]).size };
  }

  stdout(length: number): string {
    return readAt(this.descriptors[1], 0, length);
  }

  stderr(size: number): string {
    const read = (start: number, length: number): string => readAt(this.descriptors[2], start, length);
    if (size <= 2 * STDERR_END_BYTES) return read(0, size);
    return read(0, STDERR_END_BYTES) + STDERR_GAP + read(size - STDERR_END_BYTES, STDERR_END_BYTES);
  }

  close(): void {
    for (const descriptor of this.descriptors) closeSync(descriptor);
  }
}

function readAt(descriptor: number, start: number, length: number): string {
  if (length === 0) return '';
  const bytes = Buffer.allocUnsafe(length);
  return bytes.toString('utf8', 0, readSync(descriptor, bytes, 0, length, start));
}
