/** Exact search beside the native libraries, and what an index costs in memory and threads. */
@NullMarked
package dev.kith.benchmarks.search;

import org.jspecify.annotations.NullMarked;
