/** The sections of a model file, as docs/prediction.md lists them. */
@NullMarked
package dev.kith.learn.internal.file;

import org.jspecify.annotations.NullMarked;
