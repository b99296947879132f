package dev.kith.io.internal.array;

import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Opens a zip file: numpy's .npz, or a single file of any other format. */
public final class ZipArchive extends ArrayArchive {
    private static final String SUFFIX = ".npy";
    private static final int MAX_MEMBERS = 1000;
    private static final String END_RECORD = "PK\5\6";
    private static final int MAX_END_RECORD = 22 + 0xFFFF;

    private final Map<String, FileContent> arrays;

    private ZipArchive(FileContent content, Map<String, FileContent> arrays, ReadSettings options) {
        super(content, options);
        this.arrays = arrays;
    }

    public static TableSource open(
            FileContent content, ReadSettings options, Function<FileContent, TableSource> openOther) {
        requireEndRecord(content);
        Map<String, FileContent> members = unpack(content);
        Map<String, FileContent> arrays = new LinkedHashMap<>();
        members.forEach((name, member) -> {
            if (name.endsWith(SUFFIX)) {
                arrays.put(name.substring(0, name.length() - SUFFIX.length()), member);
            }
        });
        if (!arrays.isEmpty() || members.isEmpty()) {
            return new ZipArchive(content, arrays, options).choose();
        }
        if (members.size() > 1) {
            throw new FormatException(
                    content.name(),
                    "the archive holds " + MessageText.list(List.copyOf(members.keySet()))
                            + "; unpack the one to read");
        }
        return openOther.apply(members.values().iterator().next());
    }

    /** A stream of members ends quietly where a file was cut between two of them. */
    private static void requireEndRecord(FileContent content) {
        if (!content.tail(MAX_END_RECORD).contains(END_RECORD)) {
            throw new FormatException(content.name(), "the archive's directory is missing, so it may have been cut");
        }
    }

    private static Map<String, FileContent> unpack(FileContent content) {
        Map<String, FileContent> members = new LinkedHashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(content.stream(0), 1 << 16))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                String name = entry.getName();
                if (name.startsWith("xl/") || name.equals("[Content_Types].xml") || name.equals("mimetype")) {
                    throw new FormatException(
                            content.name(), "this is a spreadsheet's own format; save the sheet as CSV");
                }
                if (members.size() == MAX_MEMBERS) {
                    throw new FormatException(
                            content.name(), "the archive holds more than the limit of " + MAX_MEMBERS + " files");
                }
                if (!entry.isDirectory() && !name.startsWith("__MACOSX/")) {
                    members.put(name, FileContent.of(zip, content.name()));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw FileContent.unreadable(content.name(), e);
        }
        return members;
    }

    @Override
    List<String> names() {
        return List.copyOf(arrays.keySet());
    }

    @Override
    boolean hasColumns(String array) {
        return NpyHeader.read(member(array)).axes().length > 1;
    }

    @Override
    ArraySource array(String array) {
        return NpyFile.array(member(array), label(array), options);
    }

    private FileContent member(String array) {
        FileContent member = Objects.requireNonNull(arrays.get(array));
        if (!member.startsWith(NpyHeader.MAGIC)) {
            throw new FormatException(label(array), "this is not a .npy array");
        }
        return member;
    }
}
