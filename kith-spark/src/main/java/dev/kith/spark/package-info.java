/**
 * Nearest neighbours on Apache Spark. Start at {@link dev.kith.spark.NeighborJoin}, {@link
 * dev.kith.spark.KnnClassifier} or {@link dev.kith.spark.KnnRegressor}. The packages below this one are internal.
 */
@NullMarked
package dev.kith.spark;

import org.jspecify.annotations.NullMarked;
