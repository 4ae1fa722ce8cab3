import { messageOf } from '../core/errors.ts';
import type { OptionsOf } from '../core/options.ts';
import { programFinderFor } from '../judge/programs.ts';
import { cacheRoot } from '../platform/paths.ts';
import { loadProblem } from '../problem/problem.ts';
import type { Caller } from '../results/events.ts';
import type { Isolation } from '../sandbox/levels.ts';
import { withOwnIsolation } from '../sandbox/own-isolation.ts';
import type { UnavailableLevel } from '../sandbox/sandbox.ts';
import { type Host, withHost } from '../submission/host.ts';
import type { Language } from '../submission/language-schema.ts';
import { loadLanguages } from '../submission/languages.ts';
import { fill } from '../submission/placeholders.ts';
import { canImport, selfTest } from '../submission/self-test.ts';

export interface LanguageHealth {
  readonly id: string;
  readonly state: 'ok' | 'missing' | 'broken';
  readonly version?: string;
  readonly path?: string;
  readonly message?: string;
}

export interface PackageHealth {
  readonly language: string;
  readonly name: string;
  readonly isInstalled: boolean;
  /** How to install it, if it is not. */
  readonly advice?: string;
}

export interface Checkup {
  /** Null if submissions cannot be isolated; `refusal` then says why. */
  readonly isolation: Isolation | null;
  readonly refusal?: string;
  readonly unavailable: readonly UnavailableLevel[];
  readonly cache: string;
  readonly languages: readonly LanguageHealth[];
  /** Those that the problem names, if one was given. */
  readonly packages: readonly PackageHealth[];
}

export async function checkUp(given: OptionsOf<'doctor'> & Caller): Promise<Checkup> {
  const options = await withOwnIsolation(given);
  const table = await loadLanguages();
  const problem = options.problem === undefined ? undefined : await loadProblem(options.problem);
  // It finds the mistakes in what the problem says of languages.
  if (problem) await programFinderFor(problem);
  const examineAll = async (host: Host): Promise<Checkup> => ({
    isolation: host.sandbox.isolation,
    unavailable: host.sandbox.unavailable,
    cache: cacheRoot(),
    languages: await Promise.all(table.map((language) => examine(language, host, options.signal))),
    packages: await Promise.all(
      table.flatMap((language) =>
        (problem?.languages[language.id]?.packages ?? []).map((name) =>
          examinePackage(name, language, host, options.signal),
        ),
      ),
    ),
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

async function examinePackage(
  name: string,
  language: Language,
  host: Host,
  signal: AbortSignal | undefined,
): Promise<PackageHealth> {
  const isInstalled = await canImport(name, language, host, signal).catch(() => false);
  signal?.throwIfAborted();
  const advice = isInstalled ? undefined : fill(language.installAdvice ?? 'install {name}', { name });
  return { language: language.id, name, isInstalled, advice };
}
