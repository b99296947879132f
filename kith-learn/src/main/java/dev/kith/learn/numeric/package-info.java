/** Seeded draws and the linear algebra that diagnostics and treatments share. */
@NullMarked
package dev.kith.learn.numeric;

import org.jspecify.annotations.NullMarked;
