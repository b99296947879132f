/** Fills the missing values of a table from its nearest rows. Start at {@link dev.kith.learn.impute.Imputer}. */
@NullMarked
package dev.kith.learn.impute;

import org.jspecify.annotations.NullMarked;
