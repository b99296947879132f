/** Runs Kith beside its peers, and prints the ratios. */
@NullMarked
package dev.kith.benchmarks;

import org.jspecify.annotations.NullMarked;
