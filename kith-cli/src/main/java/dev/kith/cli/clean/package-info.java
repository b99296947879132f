/** The commands {@code outliers} and {@code impute}, which examine and mend a table without a target. */
@NullMarked
package dev.kith.cli.clean;

import org.jspecify.annotations.NullMarked;
