package edu.princeton.cs.algs4;

/** A Queue. A stand-in for the course library's class of this name. */
public class LinkedQueue<T> extends Queue<T> {}
