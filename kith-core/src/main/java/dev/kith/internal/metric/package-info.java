/**
 * True distances, and the transforms that turn other metrics into Euclidean geometry.
 */
@NullMarked
package dev.kith.internal.metric;

import org.jspecify.annotations.NullMarked;
