package edu.princeton.cs.algs4;

import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;

/** A priority queue, largest first. A stand-in for the course library's class of this name. */
public class MaxPQ<T> implements Iterable<T> {
  private final MinPQ<T> items;

  public MaxPQ() { this(1, null); }
  public MaxPQ(int capacity) { this(capacity, null); }
  public MaxPQ(Comparator<T> order) { this(1, order); }
  public MaxPQ(int capacity, Comparator<T> order) { items = new MinPQ<>(capacity, Collections.reverseOrder(order)); }

  public void insert(T item) { items.insert(item); }
  public T max() { return items.min(); }
  public T delMax() { return items.delMin(); }
  public boolean isEmpty() { return items.isEmpty(); }
  public int size() { return items.size(); }
  public Iterator<T> iterator() { return items.iterator(); }
}
