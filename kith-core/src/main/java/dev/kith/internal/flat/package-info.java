/**
 * Exact search that considers every row: plainly, through 8-bit codes, or by matrix products.
 */
@NullMarked
package dev.kith.internal.flat;

import org.jspecify.annotations.NullMarked;
