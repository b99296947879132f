package dev.kith.internal.segment;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.internal.file.WriteAheadLog;
import dev.kith.internal.store.Memory;
import dev.kith.internal.store.Sections;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ids to remove, and then rows to add or replace. A change states its outcome and not how to reach it, so replaying a
 * log over a state that already has some of it does no harm.
 */
public record Change(long[] removed, @Nullable RowBatch added) {
    private static final long[] NO_IDS = {};

    public static Change removing(long[] ids) {
        return new Change(ids, null);
    }

    public static Change putting(RowBatch rows) {
        return new Change(NO_IDS, rows);
    }

    /** The rows that it removes or brings. */
    int size() {
        return removed.length + (added == null ? 0 : added.size());
    }

    /** The change in a log: a count of sections, and for each the lengths of its name and its bytes, and then both. */
    byte[] encode() {
        return Memory.temporarily(this::toBytes);
    }

    private byte[] toBytes() {
        Sections sections = new Sections();
        if (removed.length > 0) {
            sections.put("removed", removed);
        }
        if (added != null) {
            added.save(sections);
        }
        long length = Integer.BYTES;
        for (var section : sections.all().entrySet()) {
            length += 2L * Integer.BYTES
                    + section.getKey().getBytes(UTF_8).length
                    + section.getValue().byteSize();
        }
        if (length > WriteAheadLog.MAX_PAYLOAD_BYTES) {
            throw new IllegalArgumentException(
                    "one change may take " + WriteAheadLog.MAX_PAYLOAD_BYTES + " bytes, but this takes " + length);
        }
        ByteBuffer out = ByteBuffer.allocate((int) length).order(LITTLE_ENDIAN);
        out.putInt(sections.all().size());
        sections.all().forEach((name, section) -> {
            byte[] text = name.getBytes(UTF_8);
            out.putInt(text.length).putInt((int) section.byteSize()).put(text).put(section.asByteBuffer());
        });
        return out.array();
    }

    /** Reads changes that were encoded one after another. */
    static List<Change> decode(byte[] payload) {
        MemorySegment memory = Memory.of(payload);
        List<Change> changes = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(payload).order(LITTLE_ENDIAN); in.hasRemaining(); ) {
            Sections sections = new Sections();
            for (int left = in.getInt(); left > 0; left--) {
                int nameLength = in.getInt();
                int length = in.getInt();
                String name = new String(payload, in.position(), nameLength, UTF_8);
                sections.put(name, memory.asSlice((long) in.position() + nameLength, length));
                in.position(in.position() + nameLength + length);
            }
            changes.add(new Change(
                    sections.has("removed") ? sections.longs("removed") : NO_IDS,
                    sections.has("shape") ? RowBatch.open(sections) : null));
        }
        return changes;
    }
}
