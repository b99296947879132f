/**
 * JSON Lines, or one JSON array of the same rows, through Jackson. A row is an object, whose nested keys are joined by
 * dots, or an array of numbers.
 */
@NullMarked
package dev.kith.io.internal.json;

import org.jspecify.annotations.NullMarked;
