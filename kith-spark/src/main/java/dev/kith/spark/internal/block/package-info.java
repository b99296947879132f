/**
 * Rows packed into byte arrays, and how those move between tasks. Spark spends longer on one object than Kith on one
 * search, so nothing is cached or shuffled row by row.
 */
@NullMarked
package dev.kith.spark.internal.block;

import org.jspecify.annotations.NullMarked;
