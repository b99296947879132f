/** The commands {@code diagnose} and {@code curse}. Each gives sections, which become text, rows or a page. */
@NullMarked
package dev.kith.cli.diagnose;

import org.jspecify.annotations.NullMarked;
