/** Typed tables that are stored column by column. The fields of a struct are columns, named with dots. */
@NullMarked
package dev.kith.io.internal.columnar;

import org.jspecify.annotations.NullMarked;
