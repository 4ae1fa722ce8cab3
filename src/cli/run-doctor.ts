import { toJson } from '../report/json.ts';
import { columns, paint } from '../report/terminal-style.ts';
import type { SandboxOptions } from '../sandbox/sandbox.ts';
import { printable } from '../wording.ts';
import { type Diagnosis, diagnose } from '../workflows/doctor.ts';
import { EXIT } from './exit.ts';
import { print } from './output.ts';

const COLOURS = { ok: 'green', missing: 'yellow', broken: 'red' } as const;

export async function runDoctor(flags: SandboxOptions & { json?: boolean }): Promise<number> {
  const diagnosis = await diagnose(flags);
  await print(flags.json ? toJson(diagnosis, 2) : render(diagnosis));
  // Nobody needs every language, so a missing one is no failure.
  const isHealthy = diagnosis.isolation !== null && diagnosis.languages.every(({ state }) => state !== 'broken');
  return isHealthy ? EXIT.ok : EXIT.judgeError;
}

function render({ isolation, refusal = '', unavailable, cache, languages }: Diagnosis): string {
  const rows = languages.map(({ id, state, version = '', path = '' }) => [
    id,
    paint[COLOURS[state]](state),
    printable(version),
    printable(path),
  ]);
  const lines = [
    `Isolation: ${isolation ? paint.bold(isolation) : printable(refusal)}`,
    ...unavailable.map(({ level, reason }) => `  ${level} is unavailable: ${printable(reason)}`),
    `Cache: ${printable(cache)}`,
    '',
    columns(['language', 'self-test', 'version', 'path'], rows, 'llll'),
    ...languages.flatMap(({ message }) => (message ? `\n${printable(message)}` : [])),
  ];
  return `${lines.join('\n')}\n`;
}
