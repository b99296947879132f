/**
 * The inner loops, and the only users of the Vector API. Each kernel is an interface with a vector implementation and,
 * unless its caller can do without it, a scalar twin. The two give the same bits at every vector width, so answers
 * never depend on the processor.
 *
 * <p>No method here takes or returns a vector, and a test holds that. The JIT stops inlining ordinary methods once a
 * compilation is large, which a few vector loads make it, and a vector that crosses a call is boxed on the heap.
 */
@NullMarked
package dev.kith.internal.kernel;

import org.jspecify.annotations.NullMarked;
