/** Arrow's IPC files and streams, and so Feather. Arrow's own library reads the metadata. */
@NullMarked
package dev.kith.io.internal.arrow;

import org.jspecify.annotations.NullMarked;
