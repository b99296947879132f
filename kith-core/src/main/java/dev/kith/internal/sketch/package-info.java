/**
 * One bit for each coordinate of a row, from which its distance to a query is estimated with a known error (RaBitQ; Gao
 * and Long, 2024). Sketches need no training and no calibration. So under a recall target they serve the rows that no
 * approximate engine does: the newest ones, and those that a selective filter lists.
 */
@NullMarked
package dev.kith.internal.sketch;

import org.jspecify.annotations.NullMarked;
