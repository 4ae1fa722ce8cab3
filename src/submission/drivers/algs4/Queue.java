package edu.princeton.cs.algs4;

import java.util.Iterator;
import java.util.LinkedList;

/** First in, first out. A stand-in for the course library's class of this name. */
public class Queue<T> implements Iterable<T> {
  private final LinkedList<T> items = new LinkedList<>();

  public void enqueue(T item) { items.addLast(item); }
  public T dequeue() { return items.removeFirst(); }
  public T peek() { return items.getFirst(); }
  public boolean isEmpty() { return items.isEmpty(); }
  public int size() { return items.size(); }
  public Iterator<T> iterator() { return items.iterator(); }
}
