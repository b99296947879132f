/**
 * Matrices, principal axes and other arithmetic on points.
 */
@NullMarked
package dev.kith.internal.linalg;

import org.jspecify.annotations.NullMarked;
