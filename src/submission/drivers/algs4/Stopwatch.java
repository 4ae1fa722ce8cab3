package edu.princeton.cs.algs4;

/** Measures seconds. A stand-in for the course library's class of this name. */
public class Stopwatch {
  private final long started = System.nanoTime();

  public double elapsedTime() { return (System.nanoTime() - started) / 1e9; }
}
