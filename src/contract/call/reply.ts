import { OUTPUT_NAME } from '../../core/invocation.ts';
import { MISSING, RECORD_MARK, RESULT_FILE } from '../../core/plan.ts';
import type { Contract } from '../contract.ts';
import { ANSWER } from './expression.ts';
import { placeOfAnswer } from './invocation.ts';

/** What a run gave back. */
export interface Reply {
  /** The text in the place where the answer is to be. Undefined if the program wrote no such file. */
  readonly text: string | undefined;
  /** The text in the place where a student may have put it by mistake. */
  readonly elsewhere?: string;
  /** What the calls of `call.also` returned, by name. */
  readonly results?: Readonly<Record<string, string>>;
  /** The name that a driver found no definition of. */
  readonly missing?: string;
}

interface Written {
  readonly stdout: string;
  readonly files?: Readonly<Record<string, string>>;
}

function recordsIn(text: string): Record<string, string> {
  const records = text.split(RECORD_MARK).slice(1);
  return Object.fromEntries(
    records.map((record) => [record.split('\n', 1)[0], record.slice(record.indexOf('\n') + 1)]),
  );
}

export function replyOf(contract: Contract, { stdout, files }: Written): Reply {
  if (!files) return { text: stdout };
  const { [RESULT_FILE]: recorded = '', ...own } = files;
  const { [ANSWER]: result, [MISSING]: missing, ...results } = recordsIn(recorded);
  const place = placeOfAnswer(contract);
  if (place === 'stdout') return { text: stdout, elsewhere: result, results, missing };
  // Of several files, one is read: all of them would be that many guesses.
  const rank = (name: string): string => `${Number(!OUTPUT_NAME.test(name))}${name}`;
  const names = Object.keys(own).sort((a, b) => (rank(a) < rank(b) ? -1 : 1));
  const inFiles: string | undefined = own[names.find((name) => own[name].trim() !== '') ?? names[0]];
  return { text: place === 'result' ? result : inFiles, elsewhere: stdout, results, missing };
}
