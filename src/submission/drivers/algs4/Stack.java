package edu.princeton.cs.algs4;

import java.util.Iterator;
import java.util.LinkedList;

/** Last in, first out, also when iterated. A stand-in for the course library's class of this name. */
public class Stack<T> implements Iterable<T> {
  private final LinkedList<T> items = new LinkedList<>();

  public void push(T item) { items.addFirst(item); }
  public T pop() { return items.removeFirst(); }
  public T peek() { return items.getFirst(); }
  public boolean isEmpty() { return items.isEmpty(); }
  public int size() { return items.size(); }
  public Iterator<T> iterator() { return items.iterator(); }
}
