/** Sparse matrices: LIBSVM, Matrix Market and SciPy's .npz. */
@NullMarked
package dev.kith.io.internal.sparse;

import org.jspecify.annotations.NullMarked;
