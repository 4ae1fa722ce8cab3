// A* on the Manhattan distance. It refuses a board that cannot be solved.
import edu.princeton.cs.algs4.MinPQ;
import edu.princeton.cs.algs4.Stack;

public class Solver {
  private static class Node implements Comparable<Node> {
    final Board board;
    final Node parent;
    final int moves, estimate;

    Node(Board board, Node parent) {
      this.board = board;
      this.parent = parent;
      moves = parent == null ? 0 : parent.moves + 1;
      estimate = board.manhattan();
    }

    public int compareTo(Node other) {
      int order = moves + estimate - other.moves - other.estimate;
      return order != 0 ? order : estimate - other.estimate;
    }
  }

  private final Stack<Board> path = new Stack<>();

  public Solver(Board start) {
    if (!start.isSolvable()) throw new IllegalArgumentException("The board cannot be solved.");
    MinPQ<Node> open = new MinPQ<>();
    open.insert(new Node(start, null));
    while (open.min().estimate > 0) {
      Node node = open.delMin();
      for (Board next : node.board.neighbors()) {
        if (node.parent == null || !next.equals(node.parent.board)) open.insert(new Node(next, node));
      }
    }
    for (Node node = open.min(); node != null; node = node.parent) path.push(node.board);
  }

  public int moves() {
    return path.size() - 1;
  }

  public Iterable<Board> solution() {
    return path;
  }
}
