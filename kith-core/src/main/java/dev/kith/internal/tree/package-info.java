/**
 * Exact search that skips whole groups of rows: the KD-tree and the ball tree, over one way of dividing the rows.
 */
@NullMarked
package dev.kith.internal.tree;

import org.jspecify.annotations.NullMarked;
