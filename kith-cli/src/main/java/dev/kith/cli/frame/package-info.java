/** What every subcommand runs in: the standard streams, progress, errors and exit statuses. */
@NullMarked
package dev.kith.cli.frame;

import org.jspecify.annotations.NullMarked;
