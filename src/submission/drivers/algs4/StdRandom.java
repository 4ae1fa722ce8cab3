package edu.princeton.cs.algs4;

import java.util.Arrays;
import java.util.Collections;
import java.util.Random;

/** Random numbers, the same on every run. A stand-in for the course library's class of this name. */
public class StdRandom {
  private static final Random SOURCE = new Random(8);

  public static int uniformInt(int bound) { return SOURCE.nextInt(bound); }
  public static int uniformInt(int low, int bound) { return low + uniformInt(bound - low); }
  public static double uniformDouble() { return SOURCE.nextDouble(); }
  public static double uniform() { return uniformDouble(); }
  public static boolean bernoulli() { return SOURCE.nextBoolean(); }
  public static void setSeed(long seed) { SOURCE.setSeed(seed); }
  public static void shuffle(Object[] items) { Collections.shuffle(Arrays.asList(items), SOURCE); }

  public static void shuffle(int[] items) {
    int[] before = items.clone(), order = permutation(items.length);
    for (int place = 0; place < items.length; place++) items[place] = before[order[place]];
  }

  public static int[] permutation(int length) { return permutation(length, length); }
  public static int[] permutation(int bound, int length) { return SOURCE.ints(0, bound).distinct().limit(length).toArray(); }
  public static int uniform(int bound) { return uniformInt(bound); }
  public static int uniform(int low, int bound) { return uniformInt(low, bound); }
}
