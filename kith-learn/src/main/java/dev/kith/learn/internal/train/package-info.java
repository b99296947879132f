/**
 * A learner's settings, and the indexed rows that it makes of training data. Start at
 * {@link dev.kith.learn.internal.train.TrainingIndex}.
 */
@NullMarked
package dev.kith.learn.internal.train;

import org.jspecify.annotations.NullMarked;
