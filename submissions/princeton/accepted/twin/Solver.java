// A* on the board and on its twin at once. Whichever reaches the goal tells whether the board can be solved.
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
  private final boolean isSolvable;

  public Solver(Board start) {
    MinPQ<Node> open = new MinPQ<>();
    open.insert(new Node(start, null));
    open.insert(new Node(start.twin(), null));
    while (open.min().estimate > 0) {
      Node node = open.delMin();
      for (Board next : node.board.neighbors()) {
        if (node.parent == null || !next.equals(node.parent.board)) open.insert(new Node(next, node));
      }
    }
    for (Node node = open.min(); node != null; node = node.parent) path.push(node.board);
    isSolvable = path.peek().equals(start);
  }

  public boolean isSolvable() {
    return isSolvable;
  }

  public int moves() {
    return isSolvable ? path.size() - 1 : -1;
  }

  public Iterable<Board> solution() {
    return isSolvable ? path : null;
  }
}
