/** What a reader guessed or left out, and what a user can do about it. */
@NullMarked
package dev.kith.io.note;

import org.jspecify.annotations.NullMarked;
