package edu.princeton.cs.algs4;

/** Writes to standard output. A stand-in for the course library's class of this name. */
public class StdOut {
  public static void print(Object value) { System.out.print(value); }
  public static void print() {}
  public static void println() { System.out.println(); }
  public static void println(Object value) { System.out.println(value); }
  public static void printf(String format, Object... values) { System.out.printf(format, values); }
}
