/** The arithmetic that turns neighbours into a prediction, shared by models and by validation. */
@NullMarked
package dev.kith.learn.internal.vote;

import org.jspecify.annotations.NullMarked;
