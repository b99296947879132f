/**
 * Keys and typed attributes: the record that each row carries, the conditions that filters state, and the indexes that
 * turn a condition into a set of rows. Only records are stored. A segment builds an index when it first needs one.
 */
@NullMarked
package dev.kith.internal.attribute;

import org.jspecify.annotations.NullMarked;
