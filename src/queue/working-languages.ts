import type { Host } from '../submission/host.ts';
import type { Language } from '../submission/language-schema.ts';
import { selfTest } from '../submission/self-test.ts';
import { runtimeIdOf } from '../submission/toolchain.ts';

export interface WorkingLanguage {
  readonly language: Language;
  /** The identity of its toolchain. */
  readonly toolchain: string;
}

/** The languages that pass their self-test on this worker. */
export class WorkingLanguages {
  private readonly host: Host;
  private readonly signal: AbortSignal;
  private readonly working = new Map<string, WorkingLanguage>();
  /** Those that worked once, and so may again. */
  private readonly lost = new Set<Language>();

  constructor(host: Host, signal: AbortSignal) {
    this.host = host;
    this.signal = signal;
  }

  get(languageId: string): WorkingLanguage | undefined {
    return this.working.get(languageId);
  }

  toolchains(): Record<string, string> {
    return Object.fromEntries([...this.working].map(([id, { toolchain }]) => [id, toolchain]));
  }

  async tryOut(language: Language): Promise<boolean> {
    try {
      await selfTest(language, this.host, this.signal);
      this.working.set(language.id, { language, toolchain: runtimeIdOf(await this.host.toolchains.find(language)) });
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
