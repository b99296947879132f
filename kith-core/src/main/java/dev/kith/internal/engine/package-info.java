/**
 * What a method implements (a factory, an engine and a searcher), and the batch runner. Methods know rows by number;
 * ids belong to segments.
 */
@NullMarked
package dev.kith.internal.engine;

import org.jspecify.annotations.NullMarked;
