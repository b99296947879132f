/** Chooses the reader for a file. */
@NullMarked
package dev.kith.io.internal.detect;

import org.jspecify.annotations.NullMarked;
