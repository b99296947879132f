/** A Kith store as Spring AI's vector store. */
@NullMarked
package dev.kith.springai;

import org.jspecify.annotations.NullMarked;
