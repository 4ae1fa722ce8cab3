import { InputError, JudgeError, messageOf } from '../../core/errors.ts';
import { quoted } from '../../core/wording.ts';
import type { CheckResult } from '../../judge/check-texts.ts';
import { readText } from '../../platform/files.ts';
import { toJson } from '../../report/json.ts';
import { renderFailure } from '../../report/terminal-failure.ts';
import { paintVerdict } from '../../report/terminal-style.ts';
import { type CommandOptions, defineCommand } from '../command.ts';
import { exitCodeFor } from '../exit.ts';
import { choiceFlag, JSON_FLAG, nameFlag, switchFlag, textFlag } from '../flags.ts';
import { print } from '../output.ts';

const PROTOCOL_NAMES = ['kattis', 'testlib', 'oj'] as const;

const TESTLIB_FLAGS = {
  appes: switchFlag('For testlib: write the report as XML. Also -appes'),
  testset: textFlag('For testlib: ignored'),
  group: textFlag('For testlib: ignored'),
};

/** The parser would read testlib's `-appes` as five flags of one letter, with our -p among them. */
export function respellTestlibFlags(words: readonly string[]): string[] {
  return words.map((word) => (words[0] === 'check' && ['-appes', '-APPES'].includes(word) ? '--appes' : word));
}

export const checkCommand = defineCommand({
  name: 'check',
  usage: '<input> <output> [more..]',
  summary: "Check a program's output against its input",
  configure: (parser) =>
    parser
      .positional('input', { type: 'string', demandOption: true, describe: 'The file that the program read' })
      .positional('output', { type: 'string', demandOption: true, describe: 'The file that it wrote' })
      .positional('more', { type: 'string', array: true, describe: 'Only with --protocol' })
      .options({
        ...JSON_FLAG,
        protocol: {
          ...choiceFlag('--protocol', "Use another judge's arguments and exit codes", PROTOCOL_NAMES),
          conflicts: 'json',
        },
        ...TESTLIB_FLAGS,
      })
      .check((flags) => {
        const given = Object.keys(TESTLIB_FLAGS).find((name) => flags[name] !== undefined);
        if (given && flags.protocol !== 'testlib') throw new InputError(`--${given} needs --protocol testlib.`);
        return true;
      })
      .epilogue(
        'kattis: input answer feedback_dir < output\ntestlib: input output answer [report [-appes]]\noj: input output [answer]',
      )
      .fail((message, error) => {
        // Our code for bad usage is testlib's for a badly formed output, which would blame the program.
        const isProtocol = parser.parsed && parser.parsed.argv.protocol !== undefined;
        if (isProtocol) throw new JudgeError(error ? messageOf(error, nameFlag) : message);
      }),
  async run(options, { input, output, more = [], protocol, json, appes = false }) {
    if (protocol) {
      const { runProtocol } = await import('../checker-protocols.ts');
      return runProtocol(
        protocol,
        { paths: [input, output, ...more], appes },
        async (...paths) => (await checkFiles(...paths, options)).result,
      );
    }
    if (more.length > 0) {
      throw new InputError(`check takes two files, but ${quoted(more[0])} is a third. Remove it, or give --protocol.`);
    }
    const { result, letters } = await checkFiles(input, output, options);
    const summary =
      result.verdict === 'AC' ? `${paintVerdict('AC')} ${result.message ?? ''}` : renderFailure('', result, letters);
    await print(json ? toJson(result) : `${summary.trim()}\n`);
    return exitCodeFor([result]);
  },
});

async function checkFiles(
  input: string,
  output: string,
  options: CommandOptions<'check'>,
): Promise<{ result: CheckResult; letters: string }> {
  const { checkTexts } = await import('../../judge/check-texts.ts');
  const { problemFor } = await import('../../problem/choose-tests.ts');
  const problem = await problemFor(options);
  const result = await checkTexts(problem, await readText(input), input, await readText(output), options);
  return { result, letters: problem.output.letters };
}
