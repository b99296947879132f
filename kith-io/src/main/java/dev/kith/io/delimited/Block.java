package dev.kith.io.delimited;

/** A stretch of whole records, with at least one row, that can be parsed on its own. */
record Block(long offset, int length, long line, int rows) {}
