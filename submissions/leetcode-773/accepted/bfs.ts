// Breadth-first search. A loop over a Map also visits the entries added on the way, so the Map is the queue.
// biome-ignore lint/correctness/noUnusedVariables: the judge calls it, and the site's form has no export
function slidingPuzzle(board: number[][]): number {
  const adjacent = [
    [1, 3],
    [0, 2, 4],
    [1, 5],
    [0, 4],
    [1, 3, 5],
    [2, 4],
  ];
  const depths = new Map([[board.flat().join(''), 0]]);
  for (const [tiles, depth] of depths) {
    if (tiles === '123450') return depth;
    const blank = tiles.indexOf('0');
    for (const cell of adjacent[blank]) {
      const tile = tiles[cell];
      const child = tiles.replace('0', '_').replace(tile, '0').replace('_', tile);
      if (!depths.has(child)) depths.set(child, depth + 1);
    }
  }
  return -1;
}
