/**
 * k-means, and the search for the centroids nearest to a point.
 */
@NullMarked
package dev.kith.internal.cluster;

import org.jspecify.annotations.NullMarked;
