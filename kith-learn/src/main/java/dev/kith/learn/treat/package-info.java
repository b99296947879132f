/** Preprocessing steps against the curse of dimensionality. See {@link dev.kith.learn.treat.Treatment}. */
@NullMarked
package dev.kith.learn.treat;

import org.jspecify.annotations.NullMarked;
