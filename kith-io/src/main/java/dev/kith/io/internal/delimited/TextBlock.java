package dev.kith.io.internal.delimited;

/** A stretch of whole records, with at least one row, that can be parsed on its own. */
record TextBlock(long offset, int length, long line, int rows) {}
