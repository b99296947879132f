/**
 * Top-k collection with the tie rule, buffers of candidates, and the re-rank by true distance.
 */
@NullMarked
package dev.kith.internal.collect;

import org.jspecify.annotations.NullMarked;
