package edu.princeton.cs.algs4;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;

/** A priority queue, smallest first. A stand-in for the course library's class of this name. */
public class MinPQ<T> implements Iterable<T> {
  private final PriorityQueue<T> items;

  public MinPQ() { this(1, null); }
  public MinPQ(int capacity) { this(capacity, null); }
  public MinPQ(Comparator<T> order) { this(1, order); }
  public MinPQ(int capacity, Comparator<T> order) { items = new PriorityQueue<>(Math.max(1, capacity), order); }

  public void insert(T item) { items.add(item); }
  public T min() { return items.element(); }
  public T delMin() { return items.remove(); }
  public boolean isEmpty() { return items.isEmpty(); }
  public int size() { return items.size(); }

  public Iterator<T> iterator() {
    List<T> sorted = new ArrayList<>(items);
    sorted.sort(items.comparator());
    return sorted.iterator();
  }
}
