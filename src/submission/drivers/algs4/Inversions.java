package edu.princeton.cs.algs4;

/** Counts the pairs that are out of order. A stand-in for the course library's class of this name. */
public class Inversions {
  public static long count(int[] values) {
    long pairs = 0;
    for (int later = 0; later < values.length; later++) {
      for (int earlier = 0; earlier < later; earlier++) if (values[earlier] > values[later]) pairs++;
    }
    return pairs;
  }
}
