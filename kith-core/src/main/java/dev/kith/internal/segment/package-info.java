/**
 * Gives rows their ids and lets them change, in one way for every method. An index is a few immutable segments and a
 * small buffer. A removal marks a row, an addition goes to the buffer, and merges keep the segments few and clean.
 * Each change makes a new snapshot, so searches take no lock.
 */
@NullMarked
package dev.kith.internal.segment;

import org.jspecify.annotations.NullMarked;
