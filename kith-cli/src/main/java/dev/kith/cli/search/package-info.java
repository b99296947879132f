/** The commands that search, and that make, change and describe index files. */
@NullMarked
package dev.kith.cli.search;

import org.jspecify.annotations.NullMarked;
