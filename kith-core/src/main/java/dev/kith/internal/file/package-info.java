/**
 * The one file layout of named sections, for indexes, stores and models, and a store's write-ahead log, as
 * {@code docs/file-format.md} specifies them. A file is checked in full and then mapped. A save never changes a byte
 * that a reader may have mapped.
 */
@NullMarked
package dev.kith.internal.file;

import org.jspecify.annotations.NullMarked;
