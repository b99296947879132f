/**
 * Warms the kernels before a large job.
 */
@NullMarked
package dev.kith.internal.jit;

import org.jspecify.annotations.NullMarked;
