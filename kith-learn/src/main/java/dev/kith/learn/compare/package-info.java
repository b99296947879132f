/** Measures search methods on the user's own rows. Start at {@link dev.kith.learn.compare.MethodComparison}. */
@NullMarked
package dev.kith.learn.compare;

import org.jspecify.annotations.NullMarked;
