package edu.princeton.cs.algs4;

/** A Stack. A stand-in for the course library's class of this name. */
public class ResizingArrayStack<T> extends Stack<T> {}
