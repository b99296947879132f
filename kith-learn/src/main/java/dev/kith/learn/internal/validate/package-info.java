/** Scores every choice on rows that it was not fitted on. Start at {@link dev.kith.learn.internal.validate.CrossValidator}. */
@NullMarked
package dev.kith.learn.internal.validate;

import org.jspecify.annotations.NullMarked;
