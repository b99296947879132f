/** Indexes that last and change: adding and replacing rows, saving, opening, and sizes beyond the heap. */
@NullMarked
package dev.kith.benchmarks.storage;

import org.jspecify.annotations.NullMarked;
