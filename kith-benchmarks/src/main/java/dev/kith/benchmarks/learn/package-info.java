/** Choosing k, predicting, outliers, imputation and Gower search beside Python, and the cost of a diagnosis. */
@NullMarked
package dev.kith.benchmarks.learn;

import org.jspecify.annotations.NullMarked;
