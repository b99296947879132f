package dev.kith.io;

import dev.kith.io.array.Hdf5File;
import dev.kith.io.array.NpyFile;
import dev.kith.io.array.NpyHeader;
import dev.kith.io.array.VecsFile;
import dev.kith.io.array.ZipArchive;
import dev.kith.io.delimited.DelimitedSource;
import dev.kith.io.json.JsonSource;
import dev.kith.io.parquet.ParquetSource;
import dev.kith.io.source.Content;
import dev.kith.io.source.Encodings;
import dev.kith.io.source.Source;

/** Tells formats apart by their first bytes. Each has a class of its own, so its library loads only when needed. */
final class Formats {
    private static final String GZIP = "\037\213";
    private static final String ZIP = "PK\3\4";
    private static final String HDF5 = "\211HDF\r\n\032\n";
    private static final String PARQUET = "PAR1\025";
    private static final int HEAD_BYTES = 4096;

    private Formats() {}

    static Source open(Content content, ReadOptions options) {
        if (content.startsWith(ZIP)) {
            return ZipArchive.open(content, options, member -> openUnpacked(member, options));
        }
        return openUnpacked(content.startsWith(GZIP) ? content.gunzip() : content, options);
    }

    private static Source openUnpacked(Content content, ReadOptions options) {
        if (VecsFile.isNamed(content.name())) {
            return VecsFile.open(content, options);
        }
        if (content.startsWith(NpyHeader.MAGIC)) {
            return NpyFile.open(content, options);
        }
        if (content.startsWith(HDF5)) {
            return Hdf5File.open(content, options);
        }
        if (content.startsWith(PARQUET)) {
            return ParquetSource.open(content, options);
        }
        if (content.startsWith(GZIP) || content.startsWith(ZIP)) {
            throw new DataException(content.name(), "this is an archive inside an archive; unpack it first");
        }
        Content text = Encodings.toUtf8(content, options);
        return isJson(text) ? JsonSource.open(text, options) : DelimitedSource.open(text, options);
    }

    /** Whether text opens an object or an array after any comments, and not with a header such as "[mm]". */
    private static boolean isJson(Content text) {
        String head =
                text.head(HEAD_BYTES).substring(Encodings.markLength(text)).strip();
        while (head.contains("\n") && (head.startsWith("#") || head.startsWith("//") || head.startsWith("```"))) {
            head = head.substring(head.indexOf('\n')).strip();
        }
        String rest = head.isEmpty() ? "" : head.substring(1).strip();
        return !rest.isEmpty()
                && ((head.startsWith("{") && "\"}".indexOf(rest.charAt(0)) >= 0)
                        || (head.startsWith("[") && "{[]-0123456789".indexOf(rest.charAt(0)) >= 0));
    }
}
