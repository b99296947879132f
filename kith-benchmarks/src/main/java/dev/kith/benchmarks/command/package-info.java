/** Whole processes beside Python scripts: the {@code kith} command, and loading large CSV files. */
@NullMarked
package dev.kith.benchmarks.command;

import org.jspecify.annotations.NullMarked;
