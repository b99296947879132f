/**
 * Turns features into points: imputes, encodes and scales them, and then runs the steps. Start at
 * {@link dev.kith.learn.internal.prepare.PipelineFitter}.
 */
@NullMarked
package dev.kith.learn.internal.prepare;

import org.jspecify.annotations.NullMarked;
