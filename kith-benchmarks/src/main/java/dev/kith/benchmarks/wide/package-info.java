/** Every kind of exact query on generated inputs that nothing was tuned to, to find the worst gap. */
@NullMarked
package dev.kith.benchmarks.wide;

import org.jspecify.annotations.NullMarked;
