/**
 * Measures whether nearest neighbours mean anything in a table, and says what to try if they do not. Start at {@link
 * dev.kith.learn.diagnose.Diagnosis#of}.
 */
@NullMarked
package dev.kith.learn.diagnose;

import org.jspecify.annotations.NullMarked;
