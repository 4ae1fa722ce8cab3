import { printable } from '../../core/wording.ts';
import type { Checkup, PackageHealth } from '../../practice/doctor.ts';
import { toJson } from '../../report/json.ts';
import { columns, paint } from '../../report/terminal-style.ts';
import { defineCommand } from '../command.ts';
import { EXIT } from '../exit.ts';
import { JSON_FLAG } from '../flags.ts';
import { print } from '../output.ts';

const COLOURS = { ok: 'green', missing: 'yellow', broken: 'red' } as const;

export const doctorCommand = defineCommand({
  name: 'doctor',
  summary: 'Self-test the isolation and each language',
  configure: (parser) => parser.options(JSON_FLAG),
  async run(options, { json }) {
    const { checkUp } = await import('../../practice/doctor.ts');
    const checkup = await checkUp(options);
    await print(json ? toJson(checkup, 2) : render(checkup));
    // Nobody needs every language, so a missing one is no failure.
    const isHealthy = checkup.isolation !== null && checkup.languages.every(({ state }) => state !== 'broken');
    return isHealthy && checkup.packages.every(({ isInstalled }) => isInstalled) ? EXIT.ok : EXIT.judgeError;
  },
});

function packageRow({ name, language, isInstalled, advice = '' }: PackageHealth): string[] {
  return [printable(name), language, isInstalled ? paint.green('ok') : paint.red('missing'), printable(advice)];
}

function render({ isolation, refusal = '', unavailable, cache, languages, packages }: Checkup): string {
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
    ...(packages.length > 0
      ? ['', columns(['package', 'language', 'state', 'remedy'], packages.map(packageRow), 'llll')]
      : []),
  ];
  return `${lines.join('\n')}\n`;
}
