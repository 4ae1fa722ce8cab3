import { refusal } from '../../core/diagnostic-errors.ts';
import { remembered } from '../../platform/remembered.ts';
import { assemble, hasEntry } from './assemble.ts';
import { cannotRun, type ForeignSource } from './foreign.ts';
import { bareName, looksLikeTool, looksOld, narrowed, pathsOf, type Source } from './source.ts';

const MAX_CANDIDATES = 50;
/** Following one candidate's imports can compare every file with every other, so a large tree gets fewer. */
const MAX_COMPARISONS = 1_000_000;
export const MAX_TRIALS = 12;
const READS_INPUT =
  /\b(cin|scanf(_s)?|getchar|f?gets(_s)?|getline|fread|stdin|Stdin|System\.in|StdIn|input|fileinput|readline|[Rr]ead[Ll]n|readFileSync|Scan\w*|argv|Fscan\w*)\b|\bargs\s*\[|\bopen\s*\(\s*0|\bread\s*\(\s*0/;

/**
 * What a program did with an easy board. `wrong`: it gave an answer in the problem's format. `no-answer`: it ran, and
 * gave none. `failed`: it did not build, or did not end well. `unknown`: the judge could not try it.
 */
export type TrialOutcome = 'right' | 'wrong' | 'no-answer' | 'failed' | 'unknown';

/** The files where a submission's program may start. What they do decides, and their names only break a tie. */
export class Candidates {
  /** Those that reading makes the likeliest. */
  readonly favourites: readonly Source[];
  private readonly name: string;
  private readonly foreign: ForeignSource | undefined;
  private readonly withEntry: readonly Source[];
  /** Those, but for earlier versions of another. */
  private readonly current: readonly Source[];
  private readonly maxRead: number;
  private readonly usedBy: (source: Source) => readonly Source[];

  constructor(name: string, all: readonly Source[], foreign: ForeignSource | undefined) {
    this.name = name;
    this.foreign = foreign;
    this.maxRead = Math.min(MAX_CANDIDATES, MAX_COMPARISONS / all.length ** 2);
    this.usedBy = remembered((source: Source) => assemble(source, all).used);
    // With no entry anywhere, the compiler's complaint is the best explanation.
    this.withEntry = narrowed(
      all.filter(({ language }) => language),
      [hasEntry],
    );
    this.current = narrowed(this.withEntry, [(source, rivals) => !this.isEarlierVersion(source, rivals)]);
    this.favourites = this.likeliest(this.current);
  }

  byReading(): Source {
    return this.onlyOf(this.favourites);
  }

  async byTrial(tryOut: (entry: Source) => Promise<TrialOutcome>): Promise<Source> {
    const { current, favourites, foreign } = this;
    const tried = current.length <= MAX_TRIALS ? current : favourites;
    if ((tried.length === 1 && !foreign) || tried.length > MAX_TRIALS) return this.byReading();
    const outcomes = new Map<Source, TrialOutcome>();
    for (const source of new Set([...favourites, ...tried])) {
      outcomes.set(source, await tryOut(source));
      if (favourites.length === 1 && outcomes.get(favourites[0]) === 'right') return source;
    }
    const thoseThatWere = (outcome: TrialOutcome): Source[] =>
      tried.filter((source) => outcomes.get(source) === outcome);
    const best = [thoseThatWere('right'), thoseThatWere('wrong')].find(({ length }) => length > 0);
    if (!best) {
      const entry = this.byReading();
      const mayBeHelper = outcomes.get(entry) === 'no-answer' || looksLikeTool(entry) || !this.readsInput(entry);
      if (foreign && mayBeHelper) throw cannotRun(this.name, foreign);
      return entry;
    }
    const entry = this.onlyOf(this.likeliest(best));
    // A file that reading prefers may be the real program, with a fault in it. One that was not tried may be too.
    const doubts = tried.filter((rival) => {
      if (best.includes(rival) || outcomes.get(rival) === 'no-answer') return false;
      const likelier = this.likeliest([entry, rival]);
      return outcomes.get(rival) === 'unknown' ? likelier.includes(rival) : !likelier.includes(entry);
    });
    return this.onlyOf([entry, ...doubts]);
  }

  /** The other programs, which `entry` does not use. */
  passedOverFor(entry: Source): Source[] {
    return this.withEntry.filter((other) => other !== entry && hasEntry(other) && !this.uses(entry, other));
  }

  private onlyOf(left: readonly Source[]): Source {
    if (left.length === 1 || !hasEntry(left[0])) return left[0];
    throw refusal('several-programs', { name: this.name, paths: pathsOf(left) });
  }

  private likeliest(sources: readonly Source[]): readonly Source[] {
    const byName = [(source: Source) => !looksOld(source), (source: Source) => !looksLikeTool(source)];
    const few = sources.length > this.maxRead ? narrowed(sources, byName) : sources;
    if (few.length > this.maxRead) return few;
    return narrowed(few, [
      (source) => this.readsInput(source),
      ...byName,
      (source, rivals) => !rivals.some((rival) => this.uses(rival, source) && !this.uses(source, rival)),
      (source, rivals) =>
        rivals.find((rival) => rival.text === source.text && this.usedBy(rival).length === 1) === source ||
        this.usedBy(source).length > 1,
    ]);
  }

  /** Of `solver.c` and `solver_old.c`, the student meant the first, even if only the second works. */
  private isEarlierVersion(source: Source, rivals: readonly Source[]): boolean {
    if (!looksOld(source) || rivals.length > this.maxRead) return false;
    const isLater = (rival: Source): boolean => !looksOld(rival) && bareName(rival) === bareName(source);
    return rivals.some((rival) => isLater(rival) && (this.readsInput(rival) || !this.readsInput(source)));
  }

  private readsInput(source: Source): boolean {
    return this.usedBy(source).some(({ code }) => READS_INPUT.test(code));
  }

  private uses(user: Source, used: Source): boolean {
    return user !== used && this.usedBy(user).includes(used);
  }
}
