package edu.princeton.cs.algs4;

import java.util.Iterator;

/** A collection that only grows. A stand-in for the course library's class of this name. */
public class Bag<T> implements Iterable<T> {
  private final Stack<T> items = new Stack<>();

  public void add(T item) { items.push(item); }
  public boolean isEmpty() { return items.isEmpty(); }
  public int size() { return items.size(); }
  public Iterator<T> iterator() { return items.iterator(); }
}
