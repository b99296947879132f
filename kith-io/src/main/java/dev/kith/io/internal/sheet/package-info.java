/** Typed tables that are converted to delimited text and then read as that: Excel workbooks and ARFF. */
@NullMarked
package dev.kith.io.internal.sheet;

import org.jspecify.annotations.NullMarked;
