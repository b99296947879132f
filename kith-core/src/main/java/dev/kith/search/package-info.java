/**
 * What every method shares: the true distance, the collector with its tie rule, the shortlist with its re-rank, and
 * the batch runner. Methods know rows by their number alone; ids belong to the facade.
 */
@NullMarked
package dev.kith.search;

import org.jspecify.annotations.NullMarked;
