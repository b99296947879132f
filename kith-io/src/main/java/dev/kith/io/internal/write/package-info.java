/** The formats of results. */
@NullMarked
package dev.kith.io.internal.write;

import org.jspecify.annotations.NullMarked;
