// Breadth-first search backwards from the goal, once. Every board is then answered by following the table.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class BackwardSearch {
  static final int[] STEP = {-3, 3, -1, 1};
  static final long GOAL = pack("12345678x");
  // One more than the move that leads towards the goal, or 0 for a board that was never reached.
  static final byte[] towardsGoal = new byte[362880];

  // Four bits a cell.
  static long pack(String symbols) {
    long board = 0;
    for (int cell = 0; cell < 9; cell++) {
      if (symbols.charAt(cell) != 'x') board |= (long) (symbols.charAt(cell) - '0') << 4 * cell;
    }
    return board;
  }

  static int tileAt(long board, int cell) {
    return (int) (board >> 4 * cell) & 15;
  }

  static int rankOf(long board) {
    int rank = 0, used = 0;
    for (int cell = 0; cell < 9; cell++) {
      int bit = 1 << tileAt(board, cell);
      rank = rank * (9 - cell) + Integer.bitCount(~used & (bit - 1));
      used |= bit;
    }
    return rank;
  }

  // The same board if the move is not possible.
  static long moved(long board, int direction) {
    int blank = 0;
    while (tileAt(board, blank) != 0) blank++;
    int next = blank + STEP[direction];
    if (next < 0 || next > 8 || (direction > 1 && next / 3 != blank / 3)) return board;
    long tile = tileAt(board, next);
    return board + (tile << 4 * blank) - (tile << 4 * next);
  }

  public static void main(String[] args) throws IOException {
    long[] queue = new long[181440];
    queue[0] = GOAL;
    towardsGoal[rankOf(GOAL)] = 1;
    for (int head = 0, tail = 1; head < tail; head++) {
      for (int direction = 0; direction < 4; direction++) {
        long next = moved(queue[head], direction);
        int rank = rankOf(next);
        if (towardsGoal[rank] != 0) continue;
        towardsGoal[rank] = (byte) ((direction ^ 1) + 1);
        queue[tail++] = next;
      }
    }
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    StringBuilder output = new StringBuilder();
    for (String line; (line = input.readLine()) != null; output.append('\n')) {
      long board = pack(line.replace(" ", ""));
      if (towardsGoal[rankOf(board)] == 0) {
        output.append("unsolvable");
        continue;
      }
      while (board != GOAL) {
        int direction = towardsGoal[rankOf(board)] - 1;
        output.append("udlr".charAt(direction));
        board = moved(board, direction);
      }
    }
    System.out.print(output);
  }
}
