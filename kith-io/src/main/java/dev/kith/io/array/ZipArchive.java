package dev.kith.io.array;

import dev.kith.io.DataException;
import dev.kith.io.ReadOptions;
import dev.kith.io.source.Content;
import dev.kith.io.source.Messages;
import dev.kith.io.source.Source;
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
public final class ZipArchive extends Archive {
    private static final String SUFFIX = ".npy";
    private static final int MOST_MEMBERS = 1000;
    private static final String END_RECORD = "PK\5\6";
    private static final int LONGEST_END_RECORD = 22 + 0xFFFF;

    private final Map<String, Content> arrays;

    private ZipArchive(Content content, Map<String, Content> arrays, ReadOptions options) {
        super(content, options);
        this.arrays = arrays;
    }

    public static Source open(Content content, ReadOptions options, Function<Content, Source> openOther) {
        requireEndRecord(content);
        Map<String, Content> members = unpack(content);
        Map<String, Content> arrays = new LinkedHashMap<>();
        members.forEach((name, member) -> {
            if (name.endsWith(SUFFIX)) {
                arrays.put(name.substring(0, name.length() - SUFFIX.length()), member);
            }
        });
        if (!arrays.isEmpty() || members.isEmpty()) {
            return new ZipArchive(content, arrays, options).choose();
        }
        if (members.size() > 1) {
            throw new DataException(
                    content.name(),
                    "the archive holds " + Messages.list(List.copyOf(members.keySet())) + "; unpack the one to read");
        }
        return openOther.apply(members.values().iterator().next());
    }

    /** A stream of members ends quietly where a file was cut between two of them. */
    private static void requireEndRecord(Content content) {
        if (!content.tail(LONGEST_END_RECORD).contains(END_RECORD)) {
            throw new DataException(content.name(), "the archive's directory is missing, so it may have been cut");
        }
    }

    private static Map<String, Content> unpack(Content content) {
        Map<String, Content> members = new LinkedHashMap<>();
        try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(content.stream(0), 1 << 16))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                String name = entry.getName();
                if (name.startsWith("xl/") || name.equals("[Content_Types].xml") || name.equals("mimetype")) {
                    throw new DataException(
                            content.name(), "this is a spreadsheet's own format; save the sheet as CSV");
                }
                if (members.size() == MOST_MEMBERS) {
                    throw new DataException(
                            content.name(), "the archive holds more than the limit of " + MOST_MEMBERS + " files");
                }
                if (!entry.isDirectory() && !name.startsWith("__MACOSX/")) {
                    members.put(name, Content.of(zip, content.name()));
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw Content.unreadable(content.name(), e);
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

    private Content member(String array) {
        Content member = Objects.requireNonNull(arrays.get(array));
        if (!member.startsWith(NpyHeader.MAGIC)) {
            throw new DataException(label(array), "this is not a .npy array");
        }
        return member;
    }
}
