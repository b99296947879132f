/**
 * The cost model, by which Kith chooses among methods and plans without reading a clock.
 */
@NullMarked
package dev.kith.internal.cost;

import org.jspecify.annotations.NullMarked;
