/**
 * Turns features into points: imputes, encodes and scales them, and then runs the steps. Start at
 * {@link dev.kith.learn.prepare.Preparer}.
 */
@NullMarked
package dev.kith.learn.prepare;

import org.jspecify.annotations.NullMarked;
