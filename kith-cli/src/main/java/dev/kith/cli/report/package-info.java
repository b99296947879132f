/** Self-contained HTML reports with inline SVG plots. Every string given to this package is shown as text. */
@NullMarked
package dev.kith.cli.report;

import org.jspecify.annotations.NullMarked;
