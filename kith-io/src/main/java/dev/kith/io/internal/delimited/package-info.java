/**
 * Delimited text, from CSV to GloVe. The first rows settle the {@link dev.kith.io.internal.delimited.Dialect} and the header. A
 * quick pass then cuts the file into blocks of whole rows, and a sample settles what each column holds. The blocks are
 * parsed in parallel, as bytes, once it is known which columns are wanted.
 */
@NullMarked
package dev.kith.io.internal.delimited;

import org.jspecify.annotations.NullMarked;
