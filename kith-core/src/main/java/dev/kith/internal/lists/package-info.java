/**
 * Inverted lists of 8-bit codes and their search, which the exact scan, {@code ivf} and the graph builder share.
 */
@NullMarked
package dev.kith.internal.lists;

import org.jspecify.annotations.NullMarked;
