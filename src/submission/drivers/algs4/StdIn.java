package edu.princeton.cs.algs4;

/** Reads words from standard input. A stand-in for the course library's class of this name. */
public class StdIn {
  private static final In INPUT = new In();

  public static boolean isEmpty() { return INPUT.isEmpty(); }
  public static String readLine() { return INPUT.readLine(); }
  public static String readString() { return INPUT.readString(); }
  public static boolean hasNextLine() { return INPUT.hasNextLine(); }
  public static String readAll() { return INPUT.readAll(); }
  public static int readInt() { return INPUT.readInt(); }
  public static int[] readAllInts() { return INPUT.readAllInts(); }
}
