/**
 * Locality-sensitive hashing: tables in which near rows tend to share a bucket, probed in the order of their promise.
 */
@NullMarked
package dev.kith.internal.lsh;

import org.jspecify.annotations.NullMarked;
