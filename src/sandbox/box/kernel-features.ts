import { closeSync, writeFileSync } from 'node:fs';
import { ABILITIES } from '../levels.ts';
import type { BoxSettings } from '../protocol.ts';
import { AF_INET, SOCK_STREAM, syscall } from './kernel.ts';
import { landlockAbi, SCOPES_FROM_ABI, SOCKET_PATHS_FROM_ABI } from './landlock.ts';
import { hardLimit, RLIMIT } from './resources.ts';

const SIOCSIFFLAGS = 0x8914;
const IFF_UP = 1;
/** struct ifreq, and the offset of its flags. */
const REQUEST_BYTES = 40;
const FLAGS = 16;

/** What the kernel lets this box do. */
export interface KernelFeatures {
  readonly hasNamespaces: boolean;
  /** 0 without Landlock. */
  readonly landlockAbi: number;
  readonly scopesSignals: boolean;
  /** A program's Unix sockets cannot reach anyone else's. */
  readonly hasOwnSockets: boolean;
  readonly hasOwnLoopback: boolean;
  readonly hasUnlimitedStack: boolean;
}

export function findKernelFeatures({ level, maxLandlockAbi = Number.POSITIVE_INFINITY }: BoxSettings): KernelFeatures {
  const { hasNamespaces } = ABILITIES[level];
  const abi = Math.min(landlockAbi(), maxLandlockAbi);
  return {
    hasNamespaces,
    landlockAbi: abi,
    scopesSignals: abi >= SCOPES_FROM_ABI,
    hasOwnSockets: hasNamespaces || abi >= SOCKET_PATHS_FROM_ABI,
    hasOwnLoopback: hasNamespaces && raiseLoopback(),
    hasUnlimitedStack: hardLimit(RLIMIT.stack) === Number.POSITIVE_INFINITY,
  };
}

/** In the box's own network namespace. A container may withhold the right to. */
function raiseLoopback(): boolean {
  try {
    // Or else a closed connection would hold its port into the next test.
    writeFileSync('/proc/sys/net/ipv4/tcp_max_tw_buckets', '0');
    const request = Buffer.alloc(REQUEST_BYTES);
    request.write('lo');
    request.writeUInt16LE(IFF_UP, FLAGS);
    const socket = syscall('socket', AF_INET, SOCK_STREAM);
    syscall('ioctl', socket, SIOCSIFFLAGS, request);
    closeSync(socket);
    return true;
  } catch {
    return false;
  }
}
