/**
 * Approximate search that scans only the k-means lists nearest to a query.
 */
@NullMarked
package dev.kith.internal.ivf;

import org.jspecify.annotations.NullMarked;
