/** What every suite uses: data sets, clocks, peer processes and tables. */
@NullMarked
package dev.kith.benchmarks.frame;

import org.jspecify.annotations.NullMarked;
