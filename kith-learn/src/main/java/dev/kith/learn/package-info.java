/**
 * Classification and regression from nearest neighbours, with the preprocessing and the validation that they need.
 * Start at {@link dev.kith.learn.Knn}.
 */
@NullMarked
package dev.kith.learn;

import org.jspecify.annotations.NullMarked;
