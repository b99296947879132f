/** Choosing k, predicting, outliers and imputation beside scikit-learn, and the cost of a diagnosis. */
@NullMarked
package dev.kith.benchmarks.learn;

import org.jspecify.annotations.NullMarked;
