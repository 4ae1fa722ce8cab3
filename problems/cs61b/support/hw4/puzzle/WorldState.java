package hw4.puzzle;

/** What the Solver may ask of a puzzle. A stand-in for the course's interface of this name. */
public interface WorldState {
  Iterable<WorldState> neighbors();

  int estimatedDistanceToGoal();

  default boolean isGoal() { return estimatedDistanceToGoal() == 0; }
}
