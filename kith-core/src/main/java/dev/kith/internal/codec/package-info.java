/**
 * The quantizers: compact codes that stand in for rows under Euclidean distance, and the transform that precedes them.
 */
@NullMarked
package dev.kith.internal.codec;

import org.jspecify.annotations.NullMarked;
