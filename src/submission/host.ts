import { Sandbox, type SandboxSettings } from '../sandbox/sandbox.ts';
import { Toolchains } from './toolchain.ts';

/** This machine, as a place to build and run programs. */
export interface Host {
  readonly sandbox: Sandbox;
  readonly toolchains: Toolchains;
}

/** Opens a sandbox for the length of `work`. */
export async function withHost<T>(settings: SandboxSettings, work: (host: Host) => Promise<T>): Promise<T> {
  const sandbox = await Sandbox.open(settings);
  return work({ sandbox, toolchains: new Toolchains() }).finally(() => sandbox.close());
}
