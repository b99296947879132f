/** How people spell numbers, dates, vectors and missing values in a cell of text. */
@NullMarked
package dev.kith.io.internal.cell;

import org.jspecify.annotations.NullMarked;
