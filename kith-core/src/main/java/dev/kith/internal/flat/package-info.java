/**
 * Search that considers every row.
 */
@NullMarked
package dev.kith.internal.flat;

import org.jspecify.annotations.NullMarked;
