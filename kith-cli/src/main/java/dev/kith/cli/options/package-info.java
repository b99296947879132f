/** Groups of options that several subcommands share, each with the code that acts on it. */
@NullMarked
package dev.kith.cli.options;

import org.jspecify.annotations.NullMarked;
