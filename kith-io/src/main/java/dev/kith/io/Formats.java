package dev.kith.io;

import dev.kith.io.array.NpyFile;
import dev.kith.io.array.NpyHeader;
import dev.kith.io.delimited.DelimitedSource;
import dev.kith.io.source.Content;
import dev.kith.io.source.Encodings;
import dev.kith.io.source.Source;

/** Tells formats apart by their first bytes. Each has a class of its own, so its library loads only when needed. */
final class Formats {
    private Formats() {}

    static Source open(Content content, ReadOptions options) {
        if (content.startsWith("\037\213")) {
            content = content.gunzip();
        }
        if (content.startsWith(NpyHeader.MAGIC)) {
            return NpyFile.open(content, options);
        }
        return DelimitedSource.open(Encodings.toUtf8(content, options), options);
    }
}
