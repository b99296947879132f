/** Binary arrays of one type: .npy, .npz, safetensors, .fvecs, .fbin and their kin, and HDF5. */
@NullMarked
package dev.kith.io.internal.array;

import org.jspecify.annotations.NullMarked;
