/** Choosing k and predicting, beside scikit-learn. */
@NullMarked
package dev.kith.benchmarks.learn;

import org.jspecify.annotations.NullMarked;
