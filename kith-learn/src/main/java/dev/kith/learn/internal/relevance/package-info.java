/** Scores of how much each column tells about a target, for selecting columns and for naming those that help. */
@NullMarked
package dev.kith.learn.internal.relevance;

import org.jspecify.annotations.NullMarked;
