package edu.princeton.cs.algs4;

import java.util.Iterator;
import java.util.TreeSet;

/** A sorted set. A stand-in for the course library's class of this name. */
public class SET<T extends Comparable<T>> implements Iterable<T> {
  private final TreeSet<T> items = new TreeSet<>();

  public void add(T item) { items.add(item); }
  public void delete(T item) { items.remove(item); }
  public void remove(T item) { items.remove(item); }
  public boolean contains(T item) { return items.contains(item); }
  public T min() { return items.first(); }
  public T max() { return items.last(); }
  public boolean isEmpty() { return items.isEmpty(); }
  public int size() { return items.size(); }
  public Iterator<T> iterator() { return items.iterator(); }
}
