/** Approximate search at equal recall, beside hnswlib, Lucene and JVector. */
@NullMarked
package dev.kith.benchmarks.approximate;

import org.jspecify.annotations.NullMarked;
