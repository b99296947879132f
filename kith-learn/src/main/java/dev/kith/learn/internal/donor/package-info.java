/** Finds the nearest rows that have a value which another row lacks. Start at
 * {@link dev.kith.learn.internal.donor.DonorSearch}. */
@NullMarked
package dev.kith.learn.internal.donor;

import org.jspecify.annotations.NullMarked;
