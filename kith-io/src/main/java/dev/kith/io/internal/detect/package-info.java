/** Unpacks a file, and chooses its reader. */
@NullMarked
package dev.kith.io.internal.detect;

import org.jspecify.annotations.NullMarked;
