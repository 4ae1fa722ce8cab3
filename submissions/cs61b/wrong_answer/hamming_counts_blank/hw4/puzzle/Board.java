// Its hamming counts the blank as a misplaced tile.
package hw4.puzzle;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public class Board implements WorldState {
  private final int side;
  private final int[] tiles;

  public Board(int[][] rows) {
    this(rows.length, new int[rows.length * rows.length]);
    for (int row = 0; row < side; row++) System.arraycopy(rows[row], 0, tiles, row * side, side);
  }

  private Board(int side, int[] tiles) {
    this.side = side;
    this.tiles = tiles;
  }

  private int distance(int from, int to) {
    return Math.abs(from / side - to / side) + Math.abs(from % side - to % side);
  }

  public int size() {
    return side;
  }

  public int tileAt(int row, int column) {
    return tiles[row * side + column];
  }

  public int hamming() {
    int count = 0;
    for (int cell = 0; cell < tiles.length; cell++) if (tiles[cell] != (cell + 1) % tiles.length) count++;
    return count;
  }

  public int manhattan() {
    int sum = 0;
    for (int cell = 0; cell < tiles.length; cell++) if (tiles[cell] != 0) sum += distance(cell, tiles[cell] - 1);
    return sum;
  }

  public int estimatedDistanceToGoal() {
    return manhattan();
  }

  private Board swapped(int a, int b) {
    int[] copy = tiles.clone();
    copy[a] = tiles[b];
    copy[b] = tiles[a];
    return new Board(side, copy);
  }

  public Iterable<WorldState> neighbors() {
    int blank = 0;
    while (tiles[blank] != 0) blank++;
    List<WorldState> boards = new ArrayList<>();
    for (int cell = 0; cell < tiles.length; cell++) if (distance(cell, blank) == 1) boards.add(swapped(cell, blank));
    return boards;
  }

  public boolean equals(Object other) {
    return other instanceof Board && Arrays.equals(tiles, ((Board) other).tiles);
  }

  public String toString() {
    StringBuilder text = new StringBuilder().append(side);
    for (int cell = 0; cell < tiles.length; cell++) text.append(cell % side == 0 ? "\n " : " ").append(tiles[cell]);
    return text.append('\n').toString();
  }
}
