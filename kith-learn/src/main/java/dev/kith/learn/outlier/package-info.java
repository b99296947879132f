/** Scores how far each row lies from its neighbours. Start at {@link dev.kith.learn.outlier.OutlierDetector}. */
@NullMarked
package dev.kith.learn.outlier;

import org.jspecify.annotations.NullMarked;
