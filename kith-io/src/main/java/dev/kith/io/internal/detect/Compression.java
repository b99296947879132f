package dev.kith.io.internal.detect;

import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.LibraryCall;
import java.io.BufferedInputStream;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.jspecify.annotations.Nullable;

/** Unpacks gzip, Zstandard, xz and bzip2. */
final class Compression {
    private static final int BUFFER_BYTES = 1 << 16;

    private Compression() {}

    static boolean isPacked(FileContent content) {
        return codec(content) != null;
    }

    /** The bytes unpacked, or the same bytes if they are not packed. */
    static FileContent unpack(FileContent content) {
        String codec = codec(content);
        if (codec == null) {
            return content;
        }
        return LibraryCall.on(
                content.name(),
                () -> content.derive(out -> {
                    InputStream packed = new BufferedInputStream(content.stream(0), BUFFER_BYTES);
                    try (InputStream in = codec.equals(CompressorStreamFactory.GZIP)
                            ? new GZIPInputStream(packed, BUFFER_BYTES)
                            : new CompressorStreamFactory(true).createCompressorInputStream(codec, packed)) {
                        in.transferTo(out);
                    }
                }));
    }

    private static @Nullable String codec(FileContent content) {
        if (content.startsWith("\037\213\010")) {
            return CompressorStreamFactory.GZIP;
        }
        if (content.startsWith("(\265/\375")) {
            return CompressorStreamFactory.ZSTANDARD;
        }
        if (content.startsWith("\3757zXZ\0")) {
            return CompressorStreamFactory.XZ;
        }
        return content.startsWith("BZh") && content.hasAt(Integer.BYTES, "1AY&SY")
                ? CompressorStreamFactory.BZIP2
                : null;
    }
}
