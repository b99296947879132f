package dev.kith.internal.file;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The first bytes of a file. Its checksum covers the directory's, which covers those of the body, so a header stands
 * for the whole content, and writing one commits a file.
 *
 * @param length where the directory, and with it the file, ends
 */
record FileHeader(int version, String kind, long directoryOffset, long length, int directoryChecksum) {
    static final int BYTES = 64;
    static final int VERSION = 2;

    private static final byte[] MAGIC = {(byte) 0x89, 'K', 'I', 'T', 'H', '\r', '\n', 0x1A};
    private static final int KIND_AT = 32;
    private static final int CHECKSUM_AT = BYTES - Integer.BYTES;

    /** Reads until two readings agree, since one may catch a header as an update writes it. */
    static byte[] bytesOf(FileChannel channel) throws IOException {
        byte[] before;
        byte[] bytes = {};
        do {
            before = bytes;
            ByteBuffer buffer = ByteBuffer.allocate(BYTES);
            channel.read(buffer, 0);
            bytes = Arrays.copyOf(buffer.array(), buffer.position());
        } while (!Arrays.equals(before, bytes));
        return bytes;
    }

    static boolean hasMagic(byte[] bytes) {
        return bytes.length >= MAGIC.length && Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
    }

    /** Reads the header of the file that messages call {@code name}. */
    static FileHeader parse(byte[] bytes, String name) throws IOException {
        if (!hasMagic(bytes)) {
            throw new IOException(name + " is not a Kith file, or is damaged at its start");
        }
        if (bytes.length < BYTES) {
            throw Container.damaged(name, "it ends within its header");
        }
        ByteBuffer buffer = ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN).position(MAGIC.length);
        long version = Integer.toUnsignedLong(buffer.getInt());
        boolean isIntact = buffer.getInt(CHECKSUM_AT) == checksum(bytes);
        if (version > VERSION) {
            throw new IOException(
                    name + (isIntact ? " is" : " is damaged, or is") + " of a newer version: its format is " + version
                            + ", and this Kith reads up to format " + VERSION);
        }
        if (!isIntact) {
            throw Container.damaged(name, "its header does not match its checksum");
        }
        int directoryChecksum = buffer.getInt();
        long directoryOffset = buffer.getLong();
        long length = buffer.getLong();
        if (version == 0
                || directoryOffset < BYTES
                || length < directoryOffset
                || length - directoryOffset > Integer.MAX_VALUE / 2) {
            throw Container.damaged(name, "its header is impossible");
        }
        String kind = new String(bytes, KIND_AT, CHECKSUM_AT - KIND_AT, US_ASCII).trim();
        return new FileHeader((int) version, kind, directoryOffset, length, directoryChecksum);
    }

    byte[] bytes() {
        ByteBuffer buffer = ByteBuffer.allocate(BYTES).order(LITTLE_ENDIAN);
        buffer.put(MAGIC).putInt(version).putInt(directoryChecksum);
        buffer.putLong(directoryOffset).putLong(length).put(kind.getBytes(US_ASCII));
        return buffer.putInt(CHECKSUM_AT, checksum(buffer.array())).array();
    }

    private static int checksum(byte[] header) {
        CRC32C crc = new CRC32C();
        crc.update(header, 0, CHECKSUM_AT);
        return (int) crc.getValue();
    }
}
