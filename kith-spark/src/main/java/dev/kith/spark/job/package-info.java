/** The job that {@code spark-submit} runs: Parquet or CSV in, Parquet out. */
@NullMarked
package dev.kith.spark.job;

import org.jspecify.annotations.NullMarked;
