/**
 * Threads, progress and cancellation.
 */
@NullMarked
package dev.kith.internal.exec;

import org.jspecify.annotations.NullMarked;
