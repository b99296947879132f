/** Whether recall targets are met on queries that calibration never saw, and how much work each method skips. */
@NullMarked
package dev.kith.benchmarks.recall;

import org.jspecify.annotations.NullMarked;
