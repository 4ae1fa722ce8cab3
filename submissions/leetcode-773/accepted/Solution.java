// Breadth-first search.
class Solution {
  private static final int[][] ADJACENT = {{1, 3}, {0, 2, 4}, {1, 5}, {0, 4}, {1, 3, 5}, {2, 4}};

  public int slidingPuzzle(int[][] board) {
    StringBuilder start = new StringBuilder();
    for (int[] row : board) for (int tile : row) start.append(tile);
    Map<String, Integer> depths = new HashMap<>(Map.of(start.toString(), 0));
    Queue<String> queue = new ArrayDeque<>(depths.keySet());
    while (!queue.isEmpty()) {
      String tiles = queue.remove();
      for (int cell : ADJACENT[tiles.indexOf('0')]) {
        char tile = tiles.charAt(cell);
        String child = tiles.replace('0', '_').replace(tile, '0').replace('_', tile);
        if (depths.putIfAbsent(child, depths.get(tiles) + 1) == null) queue.add(child);
      }
    }
    return depths.getOrDefault("123450", -1);
  }
}
