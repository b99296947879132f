/**
 * Flat little-endian storage outside the heap, the same for an index that was built and one that is mapped from a
 * file.
 */
@NullMarked
package dev.kith.internal.store;

import org.jspecify.annotations.NullMarked;
