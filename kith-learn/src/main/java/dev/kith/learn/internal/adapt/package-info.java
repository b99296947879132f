/** What learned scaling fits: a transform of skewed columns, a weight for each column, and an additive trend by which
 * neighbours are adjusted. Start at {@link dev.kith.learn.internal.adapt.LearnedScaling}. */
@NullMarked
package dev.kith.learn.internal.adapt;

import org.jspecify.annotations.NullMarked;
