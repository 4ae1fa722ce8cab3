package edu.princeton.cs.algs4;

import java.util.HashMap;

/** A hash table. A stand-in for the course library's class of this name. */
public class SeparateChainingHashST<K, V> extends SymbolTable<K, V> {
  public SeparateChainingHashST() { this(16); }
  public SeparateChainingHashST(int capacity) { super(new HashMap<>(capacity)); }
}
