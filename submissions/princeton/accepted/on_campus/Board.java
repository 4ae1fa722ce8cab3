// The on-campus form: size, isSolvable by parity, no twin, and a toString that shows the blank as a space.
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

public class Board {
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
    for (int cell = 0; cell < tiles.length; cell++) if (tiles[cell] != 0 && tiles[cell] != cell + 1) count++;
    return count;
  }

  public int manhattan() {
    int sum = 0;
    for (int cell = 0; cell < tiles.length; cell++) if (tiles[cell] != 0) sum += distance(cell, tiles[cell] - 1);
    return sum;
  }

  public boolean isGoal() {
    return hamming() == 0;
  }

  private Board swapped(int a, int b) {
    int[] copy = tiles.clone();
    copy[a] = tiles[b];
    copy[b] = tiles[a];
    return new Board(side, copy);
  }

  /** On a board of even side, a vertical move changes the parity of the inversions and of the blank's row. */
  public boolean isSolvable() {
    int parity = 0;
    for (int cell = 0; cell < tiles.length; cell++) {
      if (tiles[cell] == 0 && side % 2 == 0) parity += side - 1 - cell / side;
      for (int next = cell; next < tiles.length; next++) if (tiles[next] != 0 && tiles[next] < tiles[cell]) parity++;
    }
    return parity % 2 == 0;
  }

  public Iterable<Board> neighbors() {
    int blank = 0;
    while (tiles[blank] != 0) blank++;
    List<Board> boards = new ArrayList<>();
    for (int cell = 0; cell < tiles.length; cell++) if (distance(cell, blank) == 1) boards.add(swapped(cell, blank));
    return boards;
  }

  public boolean equals(Object other) {
    return other instanceof Board && Arrays.equals(tiles, ((Board) other).tiles);
  }

  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int cell = 0; cell < tiles.length; cell++) {
      if (tiles[cell] < 10) text.append(' ');
      text.append(tiles[cell] == 0 ? " " : String.valueOf(tiles[cell])).append(cell % side == side - 1 ? '\n' : ' ');
    }
    return text.toString();
  }
}
