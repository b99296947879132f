/**
 * The one file layout of named sections, for indexes and models, as {@code docs/file-format.md} specifies it. A file is
 * checked in full and then mapped. A save never changes a byte that a reader may have mapped.
 */
@NullMarked
package dev.kith.internal.file;

import org.jspecify.annotations.NullMarked;
