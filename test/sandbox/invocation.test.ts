import { describe, expect, onTestFinished, test } from 'vitest';
import { Sandbox } from '../../src/sandbox/sandbox.ts';
import { startWindowsRunner } from '../../src/sandbox/windows-runner.ts';
import { file } from '../support/helpers.ts';

const limits = { cpuMs: 5000, wallMs: 20_000, memoryKb: 65_536, outputBytes: 4096, diskBytes: 65_536 };

describe.each(['namespaces', 'landlock', 'none', 'windows'] as const)('%s', (level) => {
  async function runEach(script: string, invocations) {
    const job = {
      command: ['/bin/sh', '-c', script, 'sh'],
      environment: { PATH: '/usr/bin:/bin' },
      readable: [],
      limits,
    };
    const runAll = async (runner) => {
      const executions = [];
      for (const invocation of invocations) executions.push(...(await runner.run(job, [invocation])));
      return executions;
    };
    if (level === 'windows') return runAll(startWindowsRunner());
    const sandbox = await Sandbox.open({ isolation: level });
    onTestFinished(() => sandbox.close());
    return sandbox.use(runAll);
  }

  test('each run has its own input, arguments and files', async () => {
    const runs = await runEach('echo "$(cat) $# $1" *', [
      { stdin: 'one', args: ['a b; $HOME'], files: { first: '' } },
      { stdin: 'two', files: { second: '' } },
    ]);
    expect(runs.map(({ stdout }) => stdout)).toEqual(['one 1 a b; $HOME first\n', 'two 0  second\n']);
  });

  test('any file that a run wrote is collected, and none that it was given', async () => {
    const invocation = { stdin: '', files: { 'in/a': 'given', b: 'given' }, collect: ['*'] };
    const runs = await runEach('mkdir made; cat in/a > made/c; echo more >> b', [invocation, invocation]);
    expect(runs.map(({ files }) => files)).toEqual(Array(2).fill({ 'made/c': 'given', b: 'givenmore\n' }));
  });

  test('a file is collected from the run that wrote it, within the limit, and never through a link', async () => {
    const scripts = [
      'echo r > out',
      ':',
      `ln -s ${file('canary', 'secret')} out`,
      'mkdir out',
      'head -c 5000 /dev/zero > out',
    ];
    const runs = await runEach(
      'eval "$1"',
      scripts.map((script) => ({ stdin: '', args: [script], collect: ['out'] })),
    );
    expect(runs.map(({ files, breach }) => breach ?? files)).toEqual([{ out: 'r\n' }, {}, {}, {}, 'output']);
  });
});
