import { InputError, messageOf } from '../core/errors.ts';
import { TESTLIB_EXIT, testlibOutcome, testlibXml } from '../interop/testlib.ts';
import { describeRuling, KATTIS_EXIT, type Ruling, writeFeedback } from '../interop/validator/protocol.ts';
import { unwritable, writeOutput } from '../platform/files.ts';
import { EXIT, exitCodeFor } from './exit.ts';
import { nameFlag } from './flags.ts';
import { print, warn } from './output.ts';

interface Call {
  readonly paths: readonly string[];
  /** Whether testlib's report is to be XML. */
  readonly appes: boolean;
}

/** How another judge calls a checker. The answer file is never read, since the solver knows the answer. */
interface Protocol {
  readonly usage: string;
  readonly minPaths: number;
  readonly maxPaths: number;
  readonly outputOf: (paths: readonly string[]) => string;
  readonly tell: (ruling: Ruling, call: Call) => unknown;
  readonly exitCode: (ruling: Ruling) => number;
}

const PROTOCOLS = {
  kattis: {
    // A package's own arguments for its validator come after the paths.
    usage: 'input answer feedback_dir [arguments] < output',
    minPaths: 3,
    maxPaths: Number.POSITIVE_INFINITY,
    outputOf: () => '-',
    tell(ruling, { paths: [, , feedback] }) {
      if (ruling.verdict === 'JE') warn(describeRuling(ruling));
      try {
        writeFeedback(feedback, ruling);
      } catch (error) {
        throw unwritable(feedback, error);
      }
    },
    exitCode: ({ verdict }) => KATTIS_EXIT[verdict],
  },
  testlib: {
    usage: 'input output answer [report [-appes]]',
    minPaths: 3,
    maxPaths: 4,
    outputOf: ([, output]) => output,
    async tell(ruling, { paths: [, , , report], appes }) {
      warn(describeRuling(ruling));
      if (report !== undefined) await writeOutput(report, appes ? testlibXml(ruling) : `${describeRuling(ruling)}\n`);
    },
    exitCode: (ruling) => TESTLIB_EXIT[testlibOutcome(ruling)],
  },
  oj: {
    // oj names an answer only if it finds a .out file.
    usage: 'input output [answer]',
    minPaths: 2,
    maxPaths: 3,
    outputOf: ([, output]) => output,
    tell: (ruling) => print(`${describeRuling(ruling)}\n`),
    exitCode: (ruling) => exitCodeFor([ruling]),
  },
} satisfies Record<string, Protocol>;

/** Any fault but the program's, bad usage included, is a judge error here. */
export async function runProtocol(
  name: keyof typeof PROTOCOLS,
  { paths, appes }: Call,
  rule: (input: string, output: string) => Promise<Ruling>,
): Promise<number> {
  const protocol: Protocol = PROTOCOLS[name];
  try {
    if (paths.length < protocol.minPaths || paths.length > protocol.maxPaths) {
      throw new InputError(`--protocol ${name} cannot take ${paths.length} paths. Give: ${protocol.usage}`);
    }
    if (appes && paths.length < protocol.maxPaths)
      throw new InputError(`-appes needs a report file. Give: ${protocol.usage}`);
    const ruling = await rule(paths[0], protocol.outputOf(paths)).catch(judgeError);
    await protocol.tell(ruling, { paths, appes });
    return protocol.exitCode(ruling);
  } catch (error) {
    warn(describeRuling(judgeError(error)));
    return EXIT.judgeError;
  }
}

function judgeError(error: unknown): Ruling {
  return { verdict: 'JE', message: messageOf(error, nameFlag) };
}
