/** Seeded draws and the linear algebra that diagnostics and treatments share. */
@NullMarked
package dev.kith.learn.internal.numeric;

import org.jspecify.annotations.NullMarked;
