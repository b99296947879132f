/**
 * Approximate search that scans only the k-means lists nearest to a query.
 */
@NullMarked
package dev.kith.partition;

import org.jspecify.annotations.NullMarked;
