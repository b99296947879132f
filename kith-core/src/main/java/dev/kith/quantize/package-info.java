/**
 * Compact stand-ins for rows under Euclidean distance: the embedding in floats, 8-bit codes with known errors, and
 * k-means partitions. The exact scan and the approximate methods all build on these.
 */
@NullMarked
package dev.kith.quantize;

import org.jspecify.annotations.NullMarked;
