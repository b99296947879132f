/** Turns a table that kith-io has read into data to learn from, by the rules of the command line. Start at
 * {@link dev.kith.learn.table.DatasetReader}. */
@NullMarked
package dev.kith.learn.table;

import org.jspecify.annotations.NullMarked;
