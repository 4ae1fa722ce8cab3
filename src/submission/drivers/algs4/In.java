package edu.princeton.cs.algs4;

import java.io.File;
import java.io.FileNotFoundException;
import java.util.Arrays;
import java.util.Scanner;

/** Reads words from a file or from standard input. A stand-in for the course library's class of this name. */
public class In {
  private final Scanner words;

  public In() { words = new Scanner(System.in); }
  public In(String path) { this(new File(path)); }
  public In(File file) {
    try {
      words = new Scanner(file);
    } catch (FileNotFoundException missing) {
      throw new IllegalArgumentException(missing);
    }
  }

  public boolean isEmpty() { return !words.hasNext(); }
  public boolean hasNextLine() { return words.hasNextLine(); }
  public String readLine() { return hasNextLine() ? words.nextLine() : null; }
  public String readString() { return words.next(); }
  public int readInt() { return Integer.parseInt(words.next()); }
  public String readAll() { return isEmpty() ? "" : words.useDelimiter("\\A").next(); }
  public int[] readAllInts() { return Arrays.stream(readAll().trim().split("\\s+")).mapToInt(Integer::parseInt).toArray(); }
  public void close() { words.close(); }
}
