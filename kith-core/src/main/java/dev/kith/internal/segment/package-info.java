/**
 * Gives rows their ids and records and lets them change, in one way for every method. An index is a few immutable
 * segments and a small buffer. A removal marks a row, an addition goes to the buffer, and merges keep the segments few
 * and clean. Each change makes a new snapshot, so searches take no lock. An index merges within the change; a store
 * logs the change and merges in the background.
 */
@NullMarked
package dev.kith.internal.segment;

import org.jspecify.annotations.NullMarked;
