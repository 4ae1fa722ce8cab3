package edu.princeton.cs.algs4;

/** Measures seconds. A stand-in for the course library's class of this name. */
public class StopwatchCPU extends Stopwatch {}
