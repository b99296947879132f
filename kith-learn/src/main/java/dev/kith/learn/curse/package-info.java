/** Experiments on generated points that show the curse of dimensionality. See {@link dev.kith.learn.curse.Curse}. */
@NullMarked
package dev.kith.learn.curse;

import org.jspecify.annotations.NullMarked;
