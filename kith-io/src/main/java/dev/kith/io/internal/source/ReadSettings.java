package dev.kith.io.internal.source;

import dev.kith.Progress;
import java.nio.charset.Charset;
import java.util.Optional;

/** What the readers are told about a file. The API's {@code ReadOptions} checks and describes each setting. */
public record ReadSettings(
        Optional<Character> separator,
        Optional<Character> decimal,
        Optional<Boolean> header,
        Optional<Charset> encoding,
        Optional<Boolean> dayFirst,
        Optional<String> array,
        MissingValues missing,
        boolean emptyRows,
        Optional<Boolean> keysAreRows,
        boolean packedBits,
        int threads,
        Progress progress) {}
