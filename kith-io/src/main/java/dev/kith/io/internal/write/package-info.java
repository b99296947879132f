/** The writers of results, and the hidden file that makes an output whole or absent. */
@NullMarked
package dev.kith.io.internal.write;

import org.jspecify.annotations.NullMarked;
