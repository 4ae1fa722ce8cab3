package edu.princeton.cs.algs4;

import java.util.ArrayList;
import java.util.Map;

/** What our stand-ins for the course library's tables share. Putting null deletes a key. */
public abstract class SymbolTable<K, V> {
  private final Map<K, V> entries;

  SymbolTable(Map<K, V> entries) { this.entries = entries; }

  public void put(K key, V value) { if (value == null) delete(key); else entries.put(key, value); }
  public V get(K key) { return entries.get(key); }
  public void delete(K key) { entries.remove(key); }
  public boolean contains(K key) { return entries.containsKey(key); }
  public Iterable<K> keys() { return new ArrayList<>(entries.keySet()); }
  public boolean isEmpty() { return entries.isEmpty(); }
  public int size() { return entries.size(); }
}
