// A* on any WorldState.
package hw4.puzzle;

import edu.princeton.cs.algs4.MinPQ;
import edu.princeton.cs.algs4.Stack;

public class Solver {
  private static class Node implements Comparable<Node> {
    final WorldState state;
    final Node parent;
    final int moves, estimate;

    Node(WorldState state, Node parent) {
      this.state = state;
      this.parent = parent;
      moves = parent == null ? 0 : parent.moves + 1;
      estimate = state.estimatedDistanceToGoal();
    }

    public int compareTo(Node other) {
      int order = moves + estimate - other.moves - other.estimate;
      return order != 0 ? order : estimate - other.estimate;
    }
  }

  private final Stack<WorldState> path = new Stack<>();

  public Solver(WorldState start) {
    MinPQ<Node> open = new MinPQ<>();
    open.insert(new Node(start, null));
    while (open.min().estimate > 0) {
      Node node = open.delMin();
      for (WorldState next : node.state.neighbors()) {
        if (node.parent == null || !next.equals(node.parent.state)) open.insert(new Node(next, node));
      }
    }
    for (Node node = open.min(); node != null; node = node.parent) path.push(node.state);
  }

  public int moves() {
    return path.size() - 1;
  }

  public Iterable<WorldState> solution() {
    return path;
  }
}
