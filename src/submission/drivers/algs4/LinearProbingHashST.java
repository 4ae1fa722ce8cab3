package edu.princeton.cs.algs4;

import java.util.HashMap;

/** A hash table. A stand-in for the course library's class of this name. */
public class LinearProbingHashST<K, V> extends SymbolTable<K, V> {
  public LinearProbingHashST() { this(16); }
  public LinearProbingHashST(int capacity) { super(new HashMap<>(capacity)); }
}
