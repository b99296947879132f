package dev.kith.io.internal.detect;

import dev.kith.io.internal.array.Hdf5File;
import dev.kith.io.internal.array.NpyFile;
import dev.kith.io.internal.array.NpyHeader;
import dev.kith.io.internal.array.NpzFile;
import dev.kith.io.internal.array.SafetensorsFile;
import dev.kith.io.internal.array.VecsFile;
import dev.kith.io.internal.arrow.ArrowFile;
import dev.kith.io.internal.delimited.DelimitedFile;
import dev.kith.io.internal.json.JsonSource;
import dev.kith.io.internal.parquet.ParquetFile;
import dev.kith.io.internal.parquet.ParquetFolder;
import dev.kith.io.internal.sheet.ArffFile;
import dev.kith.io.internal.sheet.XlsxFile;
import dev.kith.io.internal.source.Encodings;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.internal.sparse.LibsvmFile;
import dev.kith.io.internal.sparse.MatrixMarketFile;
import dev.kith.io.internal.sparse.SparseNpzFile;
import dev.kith.io.note.ReadNote;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Tells formats apart by their first bytes. Each has a class of its own, so its library loads only when needed. */
public final class FormatDetector {
    private static final String ZIP = "PK\3\4";
    private static final int TAR_MARK_OFFSET = 257;

    private FormatDetector() {}

    /** Opens a file, or a folder of Parquet files. */
    public static TableSource open(Path file, ReadSettings options) {
        return Files.isDirectory(file)
                ? withBits(ParquetFolder.open(file, options), options)
                : open(FileContent.of(file), options);
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        FileContent plain = Compression.unpack(content);
        return withBits(plain.startsWith(ZIP) ? openZip(plain, options) : openUnpacked(plain, options), options);
    }

    private static TableSource withBits(TableSource source, ReadSettings options) {
        return options.packedBits() ? new PackedBitsSource(source) : source;
    }

    private static TableSource openZip(FileContent content, ReadSettings options) {
        ZipMembers zip = ZipMembers.of(content);
        List<String> names = zip.names();
        if (names.contains("[Content_Types].xml")) {
            return XlsxFile.open(content, options);
        }
        if (names.contains("mimetype")) {
            throw new FormatException(content.name(), "this is an OpenDocument file; save the sheet as .xlsx or CSV");
        }
        if (names.containsAll(SparseNpzFile.MEMBERS)) {
            return SparseNpzFile.open(content.name(), zip::get, options);
        }
        if (names.isEmpty() || names.stream().anyMatch(NpzFile::isArray)) {
            return NpzFile.open(content, names, zip::get, options);
        }
        if (names.size() > 1) {
            throw new FormatException(
                    content.name(), "the archive holds " + MessageText.list(names) + "; unpack the one to read");
        }
        return openUnpacked(zip.get(names.getFirst()), options);
    }

    private static TableSource openUnpacked(FileContent content, ReadSettings options) {
        if (VecsFile.isNamed(content)) {
            return VecsFile.open(content, options);
        }
        if (content.startsWith(NpyHeader.MAGIC)) {
            return NpyFile.open(content, options);
        }
        if (content.startsWith("PAR1\025")) {
            return ParquetFile.open(content, options);
        }
        if (content.startsWith("ARROW1\0") || content.startsWith("\377\377\377\377")) {
            return ArrowFile.open(content, options);
        }
        if (content.hasAt(Integer.BYTES, "\0\0\0\0{")) {
            return SafetensorsFile.open(content, options);
        }
        if (isHdf5(content)) {
            return Hdf5File.open(content, options);
        }
        refuseKnownFormat(content);
        Charset charset = Encodings.of(content, options);
        TableSource source = openText(Encodings.toUtf8(content, charset, options), options);
        return charset.equals(StandardCharsets.UTF_8) || options.encoding().isPresent()
                ? source
                : source.note(ReadNote.Topic.ENCODING, "read as " + charset);
    }

    /** The signature follows a user block of 0, 512, 1,024 or more bytes. */
    private static boolean isHdf5(FileContent content) {
        for (long offset = 0; offset < content.size(); offset = Math.max(512, 2 * offset)) {
            if (content.hasAt(offset, "\211HDF\r\n\032\n")) {
                return true;
            }
        }
        return false;
    }

    private static void refuseKnownFormat(FileContent content) {
        String problem = null;
        if (content.startsWith(ZIP) || Compression.isPacked(content)) {
            problem = "this is an archive inside an archive; unpack it first";
        } else if (content.hasAt(TAR_MARK_OFFSET, "ustar\0") || content.hasAt(TAR_MARK_OFFSET, "ustar  \0")) {
            problem = "this is a tar archive; unpack it first";
        } else if (content.startsWith("\320\317\021\340")) {
            problem = "this is an .xls or a password-protected workbook; save the sheet as plain .xlsx or CSV";
        } else if (content.startsWith("FEA1\0")) {
            problem = "this is Feather version 1; save it as version 2 or Parquet";
        } else if (content.startsWith("PARE") && content.endsWith("PARE")) {
            problem = "this Parquet file is encrypted";
        } else if (content.endsWith(".") && (content.startsWith("\200\4") || content.startsWith("\200\5"))) {
            problem = "this is a Python pickle, which Kith never runs; save it as .npy or Parquet";
        }
        if (problem != null) {
            throw new FormatException(content.name(), problem);
        }
    }

    private static TableSource openText(FileContent text, ReadSettings options) {
        return switch (TextKind.of(text, options)) {
            case JSON -> JsonSource.open(text, options);
            case MATRIX_MARKET -> MatrixMarketFile.open(text, options);
            case ARFF -> ArffFile.open(text, options);
            case LIBSVM -> LibsvmFile.open(text, options);
            case DELIMITED -> DelimitedFile.open(text, options);
        };
    }
}
