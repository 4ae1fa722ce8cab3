import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { Language } from '../../submission/language-schema.ts';
import { selfTest } from '../../submission/self-test.ts';
import { findToolchain } from '../../submission/toolchain.ts';

export interface Ability {
  readonly language: Language;
  /** The identity of its toolchain. */
  readonly toolchain: string;
}

/** The languages that pass their self-test on this worker. */
export class Abilities {
  private readonly sandbox: Sandbox;
  private readonly signal: AbortSignal;
  private readonly working = new Map<string, Ability>();
  /** Those that worked once, and so may again. */
  private readonly lost = new Set<Language>();

  constructor(sandbox: Sandbox, signal: AbortSignal) {
    this.sandbox = sandbox;
    this.signal = signal;
  }

  get(languageId: string): Ability | undefined {
    return this.working.get(languageId);
  }

  toolchains(): Record<string, string> {
    return Object.fromEntries([...this.working].map(([id, { toolchain }]) => [id, toolchain]));
  }

  async tryOut(language: Language): Promise<boolean> {
    try {
      await selfTest(language, this.sandbox, this.signal);
      this.working.set(language.id, { language, toolchain: (await findToolchain(language)).identity });
      this.lost.delete(language);
      return true;
    } catch {
      if (this.working.delete(language.id)) this.lost.add(language);
      return false;
    }
  }

  async retryLost(): Promise<void> {
    await Promise.all([...this.lost].map((language) => this.tryOut(language)));
  }
}
