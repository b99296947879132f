/** The join on Spark. Only {@link dev.kith.benchmarks.spark.SparkSuite} runs without Spark on the class path. */
@NullMarked
package dev.kith.benchmarks.spark;

import org.jspecify.annotations.NullMarked;
