/**
 * The batched search of inverted lists, which {@code ivf}, {@code pq} and the graph builder share: which lists a query
 * probes, and which of their rows become candidates.
 */
@NullMarked
package dev.kith.internal.lists;

import org.jspecify.annotations.NullMarked;
