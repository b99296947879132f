package dev.kith.io.internal.delimited;

import dev.kith.io.internal.source.FormatException;

/** A quote that is not closed in its own cell. */
final class QuoteException extends FormatException {
    QuoteException(String place, String problem) {
        super(place, problem);
    }
}
