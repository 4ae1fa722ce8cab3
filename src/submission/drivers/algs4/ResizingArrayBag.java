package edu.princeton.cs.algs4;

/** A Bag. A stand-in for the course library's class of this name. */
public class ResizingArrayBag<T> extends Bag<T> {}
