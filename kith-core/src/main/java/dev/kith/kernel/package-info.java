/**
 * The inner loops, and the only users of the Vector API. Each kernel is an interface with a vector implementation and
 * a scalar twin. The two give the same bits at every vector width, so answers never depend on the processor.
 */
@NullMarked
package dev.kith.kernel;

import org.jspecify.annotations.NullMarked;
