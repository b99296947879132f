/** {@code kith compare}: every suitable method, measured on the user's own data. */
@NullMarked
package dev.kith.cli.compare;

import org.jspecify.annotations.NullMarked;
