/** The commands {@code predict}, {@code train} and {@code evaluate}, and their report. */
@NullMarked
package dev.kith.cli.learn;

import org.jspecify.annotations.NullMarked;
