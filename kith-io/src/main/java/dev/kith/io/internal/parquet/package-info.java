/** Parquet files, through Hardwood, one column at a time. The fields of a struct are columns, named with dots. */
@NullMarked
package dev.kith.io.internal.parquet;

import org.jspecify.annotations.NullMarked;
