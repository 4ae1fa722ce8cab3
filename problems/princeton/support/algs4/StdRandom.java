package edu.princeton.cs.algs4;

import java.util.Random;

/** Random whole numbers, the same on every run. A stand-in for the course library's class of this name. */
public class StdRandom {
  private static final Random SOURCE = new Random(8);

  public static int uniformInt(int bound) { return SOURCE.nextInt(bound); }
  public static int uniformInt(int low, int bound) { return low + uniformInt(bound - low); }
  public static int uniform(int bound) { return uniformInt(bound); }
  public static int uniform(int low, int bound) { return uniformInt(low, bound); }
}
