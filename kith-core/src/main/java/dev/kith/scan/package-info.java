/**
 * Search that considers every row.
 */
@NullMarked
package dev.kith.scan;

import org.jspecify.annotations.NullMarked;
