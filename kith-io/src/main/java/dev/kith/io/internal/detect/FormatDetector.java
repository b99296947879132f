package dev.kith.io.internal.detect;

import dev.kith.io.internal.array.Hdf5File;
import dev.kith.io.internal.array.NpyFile;
import dev.kith.io.internal.array.NpyHeader;
import dev.kith.io.internal.array.VecsFile;
import dev.kith.io.internal.array.ZipArchive;
import dev.kith.io.internal.delimited.DelimitedFile;
import dev.kith.io.internal.json.JsonSource;
import dev.kith.io.internal.parquet.ParquetSource;
import dev.kith.io.internal.source.Encodings;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;

/** Tells formats apart by their first bytes. Each has a class of its own, so its library loads only when needed. */
public final class FormatDetector {
    private static final String GZIP = "\037\213";
    private static final String ZIP = "PK\3\4";
    private static final String HDF5 = "\211HDF\r\n\032\n";
    private static final String PARQUET = "PAR1\025";
    private static final int HEAD_BYTES = 4096;

    private FormatDetector() {}

    public static TableSource open(FileContent content, ReadSettings options) {
        if (content.startsWith(ZIP)) {
            return ZipArchive.open(content, options, member -> openUnpacked(member, options));
        }
        return openUnpacked(content.startsWith(GZIP) ? content.gunzip() : content, options);
    }

    private static TableSource openUnpacked(FileContent content, ReadSettings options) {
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
            throw new FormatException(content.name(), "this is an archive inside an archive; unpack it first");
        }
        FileContent text = Encodings.toUtf8(content, options);
        return isJson(text) ? JsonSource.open(text, options) : DelimitedFile.open(text, options);
    }

    /** Whether text opens an object or an array after any comments, and not with a header such as "[mm]". */
    private static boolean isJson(FileContent text) {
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
