/**
 * Files as users have them. A {@link dev.kith.io.Table} is a file's columns, and {@link dev.kith.io.Features} are those
 * that make its points. {@link dev.kith.io.RowWriter} and {@link dev.kith.io.Output} write results.
 */
@NullMarked
package dev.kith.io;

import org.jspecify.annotations.NullMarked;
