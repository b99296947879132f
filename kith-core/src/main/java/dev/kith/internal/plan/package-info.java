/**
 * Turns the name of a method into an engine, and chooses one where the user has not.
 */
@NullMarked
package dev.kith.internal.plan;

import org.jspecify.annotations.NullMarked;
