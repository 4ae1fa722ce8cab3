package edu.princeton.cs.algs4;

import java.util.TreeMap;

/** A sorted table. A stand-in for the course library's class of this name. */
public class BST<K extends Comparable<K>, V> extends SymbolTable<K, V> {
  public BST() { super(new TreeMap<>()); }
}
