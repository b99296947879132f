/** Parquet files and folders of them, through Hardwood. */
@NullMarked
package dev.kith.io.internal.parquet;

import org.jspecify.annotations.NullMarked;
