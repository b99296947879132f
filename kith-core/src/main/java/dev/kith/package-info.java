/**
 * The search API: put rows in {@link dev.kith.Vectors}, build an {@link dev.kith.Index}, and ask it a
 * {@link dev.kith.Query}.
 */
@NullMarked
package dev.kith;

import org.jspecify.annotations.NullMarked;
