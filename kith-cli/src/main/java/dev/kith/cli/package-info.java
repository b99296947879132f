/** The entry point of the {@code kith} command, and the list of its subcommands. */
@NullMarked
package dev.kith.cli;

import org.jspecify.annotations.NullMarked;
