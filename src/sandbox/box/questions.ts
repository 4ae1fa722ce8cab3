import { constants as files } from 'node:fs';
import { constants } from 'node:os';
import { AF_UNIX } from './kernel.ts';
import type { KernelFeatures } from './kernel-features.ts';
import { O_ACCMODE, OPEN_FLAGS, PATH_ARGUMENTS } from './path-calls.ts';
import { PRIVATE_PATHS, type Redirect } from './private-paths.ts';
import { QUESTION } from './rules.ts';
import { StoppedCall } from './stopped-call.ts';

const OWN_OUTPUT = /^\/(dev\/std(out|err)|(dev|proc\/self)\/fd\/[12])$/;
/** struct sockaddr_un: the family, and then a path. */
const FAMILY_BYTES = 2;
const MAX_ADDRESS_BYTES = 110;

/** Answers the calls that the filter passes to the tracer during one run, and notes what they show. */
export class Questions {
  /** It made a call that can change a file or a folder. */
  hasWritten = false;
  hasRedirected = false;
  hasSignalledItself = false;
  hasSignalledOutside = false;
  wasRefusedMemory = false;
  wasRefusedSocket = false;
  private hasOpenedForUpdate = false;
  private hasMappedShared = false;
  private readonly features: KernelFeatures;
  private readonly redirect: Redirect | undefined;
  /** The calls whose return must be seen, by task. */
  private readonly unfinished = new Map<number, StoppedCall>();

  constructor(features: KernelFeatures, redirect: Redirect | undefined) {
    this.features = features;
    this.redirect = redirect;
  }

  /** Whether it may have written to one of its own files through memory. */
  get mayHaveMapped(): boolean {
    return this.hasOpenedForUpdate && this.hasMappedShared;
  }

  /** Returns whether the task must stop again when the call returns. */
  answer(task: number, ownTasks: ReadonlySet<number>): boolean {
    const call = StoppedCall.of(task);
    if (!call) return false;
    switch (call.question) {
      case QUESTION.kill:
        this.hasSignalledItself = true;
        break;
      case QUESTION.signal: {
        const target = call.integer(0);
        if (target === 0 || ownTasks.has(Math.abs(target))) this.hasSignalledItself = true;
        else this.hasSignalledOutside = true;
        break;
      }
      case QUESTION.writing:
        this.noteWriting(call);
        this.redirectPaths(call);
        break;
      case QUESTION.reading:
        this.redirectPaths(call);
        break;
      case QUESTION.sharedMapping:
        this.hasMappedShared = true;
        break;
      case QUESTION.tcpSocket:
        // Runtimes make one just to see whether they can. A Unix socket satisfies them, and reaches no network.
        call.setArgument(0, AF_UNIX);
        call.setArgument(2, 0);
        break;
      case QUESTION.address:
        this.checkAddress(call);
    }
    this.unfinished.set(task, call);
    return call.isChanged || call.question === QUESTION.hugeMapping;
  }

  noteReturn(task: number): void {
    const call = this.unfinished.get(task);
    const result = call?.finish();
    if (call?.question === QUESTION.hugeMapping && result === -constants.errno.ENOMEM) this.wasRefusedMemory = true;
  }

  private noteWriting(call: StoppedCall): void {
    const place = call.name && OPEN_FLAGS[call.name];
    this.hasWritten = true;
    if (!place) return;
    const flags = call.integer(place);
    const isNew = (flags & files.O_CREAT && flags & files.O_EXCL) || flags & files.O_DIRECTORY;
    if ((flags & O_ACCMODE) === files.O_RDWR && !isNew) this.hasOpenedForUpdate = true;
    // The streams are files. Opened anew, they must go on from their end, as a terminal or a pipe would.
    if (OWN_OUTPUT.test(call.pathIn(place - 1, ['/dev/', '/proc/']) ?? ''))
      call.setArgument(place, (flags & ~files.O_TRUNC) | files.O_APPEND);
  }

  private redirectPaths(call: StoppedCall): void {
    if (!this.redirect || !call.name) return;
    for (const index of PATH_ARGUMENTS[call.name] ?? []) {
      const path = this.redirect(call.pathIn(index, PRIVATE_PATHS) ?? '');
      if (!path) continue;
      call.setBytes(index, path);
      this.hasRedirected = true;
    }
  }

  private checkAddress(call: StoppedCall): void {
    const address = call.bytes(1, Math.min(call.integer(2), MAX_ADDRESS_BYTES));
    const isUnix = address.charCodeAt(0) === AF_UNIX;
    if (call.name === 'bind') {
      this.hasWritten = true;
      if (!(isUnix ? this.features.hasOwnSockets : this.features.hasOwnLoopback)) this.wasRefusedSocket = true;
    }
    const path = isUnix && this.redirect?.(address.slice(FAMILY_BYTES).split('\0')[0]);
    if (!path) return;
    this.hasRedirected = true;
    call.setBytes(1, address.slice(0, FAMILY_BYTES) + path);
    call.setArgument(2, FAMILY_BYTES + path.length);
  }
}
