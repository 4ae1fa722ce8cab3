import edu.princeton.cs.algs4.In;

/** Starts a submission that has the assignment's Board and Solver classes, whatever their own main methods do. */
public class TilejudgeDriver {
  public static void main(String[] arguments) {
    In input = new In(arguments[0]);
    int[][] rows = new int[input.readInt()][];
    for (int row = 0; row < rows.length; row++) {
      rows[row] = new int[rows.length];
      for (int column = 0; column < rows.length; column++) rows[row][column] = input.readInt();
    }
    Solver solver = new Solver(new Board(rows));
    if (!solver.isSolvable()) {
      System.out.println("No solution possible");
      return;
    }
    StringBuilder answer = new StringBuilder("Minimum number of moves = ").append(solver.moves());
    for (Object board : solver.solution()) answer.append('\n').append(board);
    System.out.println(answer);
  }
}
