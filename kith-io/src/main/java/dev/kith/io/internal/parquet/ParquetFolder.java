package dev.kith.io.internal.parquet;

import dev.kith.io.internal.columnar.ColumnarSource;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import dev.kith.io.note.ReadNote;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.URLDecoder;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A folder of Parquet parts, as Spark, Dask and pyarrow write it. A subfolder such as year=2024 adds a column of text. */
public final class ParquetFolder {
    private static final Pattern DIGITS = Pattern.compile("\\d{1,18}");
    private static final String PADDING = "0".repeat(18);

    private final ReadSettings options;
    private final List<ParquetFile> parts = new ArrayList<>();

    private ParquetFolder(ReadSettings options) {
        this.options = options;
    }

    public static TableSource open(Path folder, ReadSettings options) {
        String name = folder.toString();
        if (Files.exists(folder.resolve("_delta_log")) || Files.exists(folder.resolve(".hoodie"))) {
            throw new FormatException(
                    name,
                    "this is a Delta or Hudi table, whose files include deleted rows; export it as plain Parquet");
        }
        return LibraryCall.on(name, () -> {
            ParquetFolder reader = new ParquetFolder(options);
            reader.collect(folder, Map.of(), 0);
            if (reader.parts.isEmpty()) {
                throw new FormatException(name, "this is a folder with no Parquet files");
            }
            return new ColumnarSource(name, reader.parts, options)
                    .note(ReadNote.Topic.OTHER, "from " + MessageText.count(reader.parts.size(), "file"));
        });
    }

    private void collect(Path folder, Map<String, String> partition, int depth) throws IOException {
        if (depth > ReadLimits.NESTING) {
            throw ReadLimits.tooDeep(folder.toString());
        }
        for (Path path : children(folder)) {
            if (Files.isDirectory(path)) {
                Map<String, String> inner = new LinkedHashMap<>(partition);
                String[] level = String.valueOf(path.getFileName()).split("=", 2);
                if (level.length == 2) {
                    inner.put(level[0], URLDecoder.decode(level[1].replace("+", "%2B"), StandardCharsets.UTF_8));
                }
                collect(path, inner, depth + 1);
            } else if (parts.size() == ReadLimits.MEMBERS) {
                throw new FormatException(
                        folder.toString(), "there are more than the limit of " + ReadLimits.MEMBERS + " files");
            } else {
                parts.add(LibraryCall.on(
                        path.toString(), () -> new ParquetFile(path.toString(), map(path), partition, options)));
            }
        }
    }

    /** The files in order, with part 2 before part 10. Names that start with a dot or an underscore hold no rows. */
    private static List<Path> children(Path folder) throws IOException {
        Map<String, Path> sorted = new TreeMap<>();
        try (DirectoryStream<Path> all = Files.newDirectoryStream(folder, "[!._]*")) {
            for (Path path : all) {
                String name = String.valueOf(path.getFileName());
                sorted.put(
                        DIGITS.matcher(name)
                                        .replaceAll(digits ->
                                                PADDING.substring(digits.group().length()) + digits.group())
                                + "/" + name,
                        path);
            }
        }
        return List.copyOf(sorted.values());
    }

    private static MemorySegment map(Path path) throws IOException {
        if (Files.isRegularFile(path)) {
            try (FileChannel file = FileChannel.open(path)) {
                MemorySegment bytes = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), Arena.ofAuto());
                if (bytes.mismatch(MemorySegment.ofArray("PAR1".getBytes(StandardCharsets.US_ASCII)))
                        == "PAR1".length()) {
                    return bytes;
                }
            }
        }
        throw new FormatException(
                path.toString(), "a folder is read as Parquet parts, but this is not one; name a single file");
    }
}
