package dev.kith.io.internal.detect;

import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/** The files of a zip archive, by its central directory. Each is unpacked when it is first asked for. */
final class ZipMembers {
    private final FileContent content;
    private final ZipFile zip;
    private final Map<String, ZipArchiveEntry> entries = new LinkedHashMap<>();
    private final Map<String, FileContent> unpacked = new HashMap<>();

    private ZipMembers(FileContent content) throws IOException {
        this.content = content;
        SeekableByteChannel channel = content.channel().isPresent()
                ? content.channel().get()
                : new SeekableInMemoryByteChannel(content.stream(0).readAllBytes());
        // The channel belongs to the content, so the archive is not closed. Names that are not marked as UTF-8 are in
        // IBM437.
        zip = ZipFile.builder()
                .setSeekableByteChannel(channel)
                .setCharset(Charset.forName("IBM437"))
                .get();
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            if (!entry.isDirectory()
                    && !entry.getName().startsWith("__MACOSX/")
                    && !entry.getName().endsWith(".DS_Store")) {
                entries.put(entry.getName(), entry);
            }
        }
    }

    static ZipMembers of(FileContent content) {
        return LibraryCall.on(content.name(), () -> new ZipMembers(content));
    }

    List<String> names() {
        return List.copyOf(entries.keySet());
    }

    synchronized FileContent get(String name) {
        return unpacked.computeIfAbsent(
                name, _ -> LibraryCall.on(content.name(), () -> unpack(Objects.requireNonNull(entries.get(name)))));
    }

    private FileContent unpack(ZipArchiveEntry entry) {
        if (!zip.canReadEntryData(entry)) {
            throw new FormatException(
                    content.name(), "the archive is encrypted, or packed by a rare method; unpack it first");
        }
        return content.derive(out -> {
                    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                        in.transferTo(out);
                        if (in.getChecksum().getValue() != entry.getCrc()) {
                            throw new IOException("a checksum does not match");
                        }
                    }
                })
                .named(content.name(), entry.getName());
    }
}
