import { InputError } from '../../errors.ts';
import { oneLine } from '../../wording.ts';
import { assemble, hasEntry } from './layouts.ts';
import { looksLikeTool, looksOld, narrowed, type Source } from './source.ts';

const MAX_CANDIDATES = 50;
/** Following one candidate's imports can compare every file with every other, so a large tree gets fewer. */
const MAX_COMPARISONS = 1_000_000;
const READS_INPUT =
  /\b(cin|scanf|getchar|f?gets|getline|fread|stdin|Stdin|System\.in|StdIn|input|fileinput|readline|readFileSync|Scan\w*|argv|Fscan\w*)\b|\bargs\s*\[|\bopen\s*\(\s*0|\bread\s*\(\s*0/;

export function listed(sources: readonly { path: string }[]): string {
  const names = sources.slice(0, 10).map(({ path }) => oneLine(path));
  return names.join(', ') + (sources.length > names.length ? ` and ${sources.length - names.length} more` : '');
}

/** The file where the program starts, and the others that could have been. Throws if that is a matter of guessing. */
export function chooseEntry(name: string, all: readonly Source[]): { entry: Source; passedOver: Source[] } {
  const own = all.filter(({ language, isSupport }) => language && !isSupport);
  // With no entry anywhere, the compiler's complaint is the best explanation.
  const candidates = narrowed(own, [hasEntry]);
  const usage = new Map<Source, readonly Source[]>();
  const usedBy = (source: Source): readonly Source[] => {
    usage.set(source, usage.get(source) ?? assemble(source, all).used);
    return usage.get(source) ?? [];
  };
  const uses = (user: Source, used: Source): boolean => user !== used && usedBy(user).includes(used);
  const byName = narrowed(candidates, [(source) => !looksOld(source), (source) => !looksLikeTool(source)]);
  const left =
    byName.length > Math.min(MAX_CANDIDATES, MAX_COMPARISONS / all.length ** 2)
      ? byName
      : narrowed(byName, [
          (source) => usedBy(source).some(({ code, isSupport }) => !isSupport && READS_INPUT.test(code)),
          (source, rivals) => !rivals.some((rival) => uses(rival, source) && !uses(source, rival)),
          (source, rivals) =>
            rivals.find((rival) => rival.text === source.text && usedBy(rival).length === 1) === source ||
            usedBy(source).length > 1,
        ]);
  if (left.length > 1 && hasEntry(left[0])) {
    throw new InputError(
      `${name} holds more than one program: ${listed(left)}. Choose one with --entry, or remove the others.`,
    );
  }
  const [entry] = left;
  return { entry, passedOver: candidates.filter((other) => other !== entry && hasEntry(other) && !uses(entry, other)) };
}
