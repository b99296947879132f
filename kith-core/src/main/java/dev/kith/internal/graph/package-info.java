/**
 * Approximate search that walks a graph of neighbours. {@link dev.kith.internal.graph.QuantizedGraph} has codes inside
 * its nodes, and serves Euclidean distance, cosine and dot product. {@link dev.kith.internal.graph.LayeredGraph} reads
 * the rows, and serves any other distance.
 */
@NullMarked
package dev.kith.internal.graph;

import org.jspecify.annotations.NullMarked;
