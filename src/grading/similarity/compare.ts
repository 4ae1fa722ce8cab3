// Finds the pairs of works that share grams, through an index of who has each gram.

/** One submission's code. */
export interface Work {
  readonly grams: Uint32Array;
  /** Works of one team are not compared, and count as one. */
  readonly team: string;
  readonly language: string;
}

export interface Likeness {
  /** The index of the other work. */
  readonly other: number;
  /** How much of the smaller work is in the larger one too, from 0 to 1, of the code that counts. */
  readonly share: number;
}

export interface Comparison {
  /** For each work, the most alike first. */
  readonly closest: readonly (readonly Likeness[])[];
  /** The grams of the starter code, and those that most of the class has. */
  readonly ignored: ReadonlySet<number>;
}

const LEAST_SHARE = 0.5;
/** A few lines may well be the same by chance. */
const LEAST_GRAMS = 30;
const MAX_CLOSEST = 10;
/** Fewer users of a language could all have copied one program, and so are measured against the whole class. */
const LARGE_MINORITY = 8;
/** A gram and the index of a work fit one number, so that one numeric sort makes the index. */
const WORK_SPAN = 2 ** 21;

interface Posting {
  readonly owners: readonly number[];
  readonly weight: number;
}

/** Each gram, with the works that have it in rising order. */
function* ownersOfGrams(works: readonly Work[]): Generator<[number, number[]]> {
  const keys = new Float64Array(works.reduce((sum, { grams }) => sum + grams.length, 0));
  let count = 0;
  for (const [index, { grams }] of works.entries()) for (const gram of grams) keys[count++] = gram * WORK_SPAN + index;
  keys.sort();
  for (let place = 0; place < count;) {
    const gram = Math.floor(keys[place] / WORK_SPAN);
    const owners: number[] = [];
    for (; keys[place] < (gram + 1) * WORK_SPAN; place++)
      if (keys[place] !== keys[place - 1]) owners.push(keys[place] - gram * WORK_SPAN);
    yield [gram, owners];
  }
}

/** The fewer teams have a gram, the more it says: 1 for a pair, and 0 for most of the class. */
function weightOf(teams: number, classSize: number): number {
  if (teams <= 2) return 1;
  // Three in a small class may be a program and two copies of it.
  const isCommon = teams > classSize / 2 && (teams > 3 || teams === classSize);
  return isCommon ? 0 : Math.log(classSize / teams) / Math.log(classSize / 2);
}

export function compare(works: readonly Work[], starter: Iterable<number>): Comparison {
  const teamsAmong = (some: readonly Work[]): number => new Set(some.map(({ team }) => team)).size;
  const wholeClass = teamsAmong(works);
  const classSizes = new Map(
    [...Map.groupBy(works, ({ language }) => language)].map(([language, users]) => [
      language,
      teamsAmong(users) >= LARGE_MINORITY ? teamsAmong(users) : wholeClass,
    ]),
  );
  const ignored = new Set(starter);
  const sizes = new Float64Array(works.length);
  const postings = works.map((): Posting[] => []);
  for (const [gram, owners] of ownersOfGrams(works)) {
    if (ignored.has(gram)) continue;
    const teams = owners.length > 2 ? teamsAmong(owners.map((owner) => works[owner])) : owners.length;
    const weight = weightOf(teams, classSizes.get(works[owners[0]].language) ?? wholeClass);
    if (weight === 0) ignored.add(gram);
    const posting = { owners, weight };
    for (const owner of weight > 0 ? owners : []) {
      sizes[owner] += weight;
      if (owners.length > 1) postings[owner].push(posting);
    }
  }
  const closest = works.map(({ team }, index) => {
    const shared = new Float64Array(works.length);
    for (const { owners, weight } of postings[index]) for (const owner of owners) shared[owner] += weight;
    const alike: Likeness[] = [];
    for (const [other, amount] of shared.entries()) {
      const share = amount / Math.min(sizes[index], sizes[other]);
      if (amount >= LEAST_GRAMS && share >= LEAST_SHARE && works[other].team !== team) alike.push({ other, share });
    }
    return alike.sort((a, b) => b.share - a.share).slice(0, MAX_CLOSEST);
  });
  return { closest, ignored };
}
