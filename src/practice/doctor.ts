import { messageOf } from '../core/errors.ts';
import type { SandboxOptions } from '../core/options.ts';
import { cacheRoot } from '../platform/paths.ts';
import type { Caller } from '../results/events.ts';
import type { Isolation } from '../sandbox/levels.ts';
import { withOwnIsolation } from '../sandbox/own-isolation.ts';
import type { UnavailableLevel } from '../sandbox/sandbox.ts';
import { type Host, withHost } from '../submission/host.ts';
import type { Language } from '../submission/language-schema.ts';
import { loadLanguages } from '../submission/languages.ts';
import { selfTest } from '../submission/self-test.ts';

export interface LanguageHealth {
  readonly id: string;
  readonly state: 'ok' | 'missing' | 'broken';
  readonly version?: string;
  readonly path?: string;
  readonly message?: string;
}

export interface Checkup {
  /** Null if submissions cannot be isolated; `refusal` then says why. */
  readonly isolation: Isolation | null;
  readonly refusal?: string;
  readonly unavailable: readonly UnavailableLevel[];
  readonly cache: string;
  readonly languages: readonly LanguageHealth[];
}

export async function checkUp(given: SandboxOptions & Caller): Promise<Checkup> {
  const options = await withOwnIsolation(given);
  const table = await loadLanguages();
  const examineAll = async (host: Host): Promise<Checkup> => ({
    isolation: host.sandbox.isolation,
    unavailable: host.sandbox.unavailable,
    cache: cacheRoot(),
    languages: await Promise.all(table.map((language) => examine(language, host, options.signal))),
  });
  return withHost(options, examineAll).catch(async (error: unknown) => {
    options.signal?.throwIfAborted();
    // The self-tests are our own code, so they can still run.
    return {
      ...(await withHost({ ...options, isolation: 'none' }, examineAll)),
      isolation: null,
      refusal: messageOf(error, options.nameOption),
    };
  });
}

async function examine(language: Language, host: Host, signal: AbortSignal | undefined): Promise<LanguageHealth> {
  let tool: Pick<LanguageHealth, 'version' | 'path'> | undefined;
  try {
    const { version, placeholders } = await host.toolchains.find(language);
    tool = { version, path: language.tool && String(placeholders.tool) };
    await selfTest(language, host, signal);
    return { id: language.id, state: 'ok', ...tool };
  } catch (error) {
    signal?.throwIfAborted();
    return { id: language.id, state: tool ? 'broken' : 'missing', ...tool, message: messageOf(error) };
  }
}
