import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli, file, folder, GOAL, lacks, processesNamed, until } from '../support/helpers.ts';

const cases = ['namespaces', 'landlock'].flatMap((level) =>
  ['SIGINT', 'SIGKILL'].map((signal) => [level, signal] as const),
);

test.skipIf(lacks('gcc')).each(cases)('%s: nothing is left running after %s', async (level, signal) => {
  const name = `tj${process.pid}${signal.slice(3)}`;
  const source = `#include <sys/prctl.h>\n#include <unistd.h>\nint main() { prctl(PR_SET_NAME, "${name}"); if (!fork()) setsid(); sleep(100); }`;
  const temporary = folder();
  const judge = cli(['judge', file('a.c', source), '--board', GOAL, '--time-limit', '50', '--isolation', level], {
    env: { TMPDIR: temporary },
  });
  await until(() => processesNamed(name).length === 2);
  judge.kill(signal as NodeJS.Signals);
  expect((await judge).exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
  await until(() => processesNamed(name).length === 0, 10);
  await until(() => !readdirSync(temporary).some((entry) => entry.startsWith('tilejudge-box')), 10);
});
