/** Which stored rows meet which queries in which task. */
@NullMarked
package dev.kith.spark.internal.plan;

import org.jspecify.annotations.NullMarked;
