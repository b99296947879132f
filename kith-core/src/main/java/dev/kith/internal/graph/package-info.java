/**
 * Approximate search that walks a layered graph of neighbours (Malkov and Yashunin, "Efficient and robust approximate
 * nearest neighbor search using Hierarchical Navigable Small World graphs", 2018).
 */
@NullMarked
package dev.kith.internal.graph;

import org.jspecify.annotations.NullMarked;
