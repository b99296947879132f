/** Binary arrays of one type: .npy, .npz, .fvecs and its kin, and HDF5. */
@NullMarked
package dev.kith.io.internal.array;

import org.jspecify.annotations.NullMarked;
