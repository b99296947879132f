/** What every format's reader gives to a table, and the parts that the readers share. */
@NullMarked
package dev.kith.io.internal.source;

import org.jspecify.annotations.NullMarked;
