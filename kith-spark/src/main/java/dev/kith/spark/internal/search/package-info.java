/** What one task does: index its stored rows, search them for a stream of queries, and merge partial answers. */
@NullMarked
package dev.kith.spark.internal.search;

import org.jspecify.annotations.NullMarked;
