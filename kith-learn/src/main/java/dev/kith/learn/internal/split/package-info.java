/** Splits rows for validation, so that neither their order nor their copies can sway a score. Start at
 * {@link dev.kith.learn.internal.split.RowPlan}. */
@NullMarked
package dev.kith.learn.internal.split;

import org.jspecify.annotations.NullMarked;
