/** Scores every choice on rows that it was not fitted on. Start at {@link dev.kith.learn.validate.Examiner}. */
@NullMarked
package dev.kith.learn.validate;

import org.jspecify.annotations.NullMarked;
