// Finds the lists in a text whose items are of one kind, such as direction words, whatever stands between them.

export interface List<Item> {
  readonly items: Item[];
  /** Where it starts. */
  readonly from: number;
  /** The line where it starts. */
  readonly line: string;
  /** Whether its line has other words. */
  readonly isInProse: boolean;
}

interface Clause {
  readonly text: string;
  readonly from: number;
  /** Its whole line. */
  readonly line: string;
}

const MAX_SHAPE = 200;
const GOES_ON = /[,>→]\s*$/;

/** A new line, a colon or an equals sign ends a clause, except inside square brackets or after a comma or an arrow. */
function* clausesOf(text: string): Generator<Clause> {
  let [depth, from, lineFrom] = [0, 0, 0];
  for (const { 0: mark, index } of text.matchAll(/[[\]\n:]|=(?!>)|$/g)) {
    if (mark === '[' || mark === ']') depth = Math.max(0, depth + (mark === '[' ? 1 : -1));
    if (mark === '[' || mark === ']' || (mark !== '' && depth > 0)) continue;
    if (mark === '\n' && GOES_ON.test(text.slice(Math.max(from, index - 8), index))) continue;
    const [line] = text.slice(lineFrom, lineFrom + MAX_SHAPE).split('\n', 1);
    if (index > from) yield { text: text.slice(from, index), from, line };
    from = index + 1;
    if (mark === '\n') lineFrom = from;
  }
}

/**
 * A clause with several items is a list. Clauses with one item each make a list together if their lines have the same
 * other words, as in "Step 1: up" and "Step 2: left".
 */
export function findLists<Item>(text: string, itemsIn: (text: string) => Item[]): List<Item>[] {
  const lists: List<Item>[] = [];
  const byShape = new Map<string, List<Item>>();
  let [shapedLine, shape] = ['', ''];
  for (const { text: clause, from, line } of clausesOf(text)) {
    const items = itemsIn(clause);
    if (items.length === 0) continue;
    if (line !== shapedLine)
      shape = (line.match(/\p{L}+/gu) ?? []).filter((word) => itemsIn(word).length === 0).join(' ');
    shapedLine = line;
    const known = items.length === 1 ? byShape.get(shape) : undefined;
    const list = { items, from, line, isInProse: shape !== '' };
    if (known) known.items.push(items[0]);
    else lists.push(list);
    if (!known && items.length === 1) byShape.set(shape, list);
  }
  return lists;
}
