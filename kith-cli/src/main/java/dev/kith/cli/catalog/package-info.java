/**
 * What the command line knows of an index's rows beyond their numbers: text ids, column names and travelling columns.
 * They come from the data file, or from the {@code table/} sections of an index file.
 */
@NullMarked
package dev.kith.cli.catalog;

import org.jspecify.annotations.NullMarked;
