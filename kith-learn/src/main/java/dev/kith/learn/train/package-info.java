/**
 * A learner's settings, and the indexed rows that it makes of training data. Start at
 * {@link dev.kith.learn.train.Reference}.
 */
@NullMarked
package dev.kith.learn.train;

import org.jspecify.annotations.NullMarked;
