package dev.kith.io.internal.source;

import dev.kith.io.note.Remedy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.mozilla.universalchardet.UniversalDetector;

/** Brings text to UTF-8, which is all that the readers know. */
public final class Encodings {
    private static final int CHUNK = 1 << 16;
    private static final int STEP = 1 << 18;
    private static final int MAX_CHARACTER = 4;

    private Encodings() {}

    public static FileContent toUtf8(FileContent content, ReadSettings options) {
        if (options.encoding().isEmpty() && startsWithText(content) && isUtf8(content, options)) {
            return content;
        }
        Charset charset = options.encoding().isPresent() ? options.encoding().get() : detect(content);
        FileContent text = FileContent.of(new Transcoder(content, charset), content.name());
        if (isBinary(text)) {
            throw notText(content, "this is not a format that Kith reads");
        }
        return text;
    }

    /** The length of the byte-order mark at the start of UTF-8 text. */
    public static int markLength(FileContent content) {
        return content.startsWith("\357\273\277") ? 3 : 0;
    }

    /** Exports of fixed-width fields leave zero bytes in cells, but UTF-16 and binary files have one in the first line. */
    private static boolean startsWithText(FileContent content) {
        String head = content.head(CHUNK);
        return head.indexOf(0) < 0 || head.lastIndexOf('\n', head.indexOf(0)) > 0;
    }

    private static boolean isBinary(FileContent content) {
        return content.head(CHUNK).indexOf(0) >= 0;
    }

    private static boolean isUtf8(FileContent content, ReadSettings options) {
        AtomicBoolean valid = new AtomicBoolean(true);
        ParallelPass.run(options, (int) Math.ceilDiv(content.size(), STEP), () -> {
            byte[] bytes = new byte[(int) Math.min(content.size(), STEP + MAX_CHARACTER - 1)];
            CharBuffer text = CharBuffer.allocate(bytes.length);
            return step -> {
                int length = content.read((long) step * STEP, bytes, bytes.length);
                // Each step checks the characters that start in it.
                int from = 0;
                while (step > 0 && from < Math.min(length, MAX_CHARACTER - 1) && (bytes[from] & 0xC0) == 0x80) {
                    from++;
                }
                boolean last = (long) step * STEP + length == content.size();
                if (StandardCharsets.UTF_8
                        .newDecoder()
                        .decode(ByteBuffer.wrap(bytes, from, length - from), text.clear(), last)
                        .isError()) {
                    valid.set(false);
                }
            };
        });
        return valid.get();
    }

    /**
     * The detector knows byte-order marks, and other scripts by their words. But it takes a few accents among digits for
     * Greek or Chinese, so text with no word outside ASCII is read as Windows writes it in the West.
     */
    private static Charset detect(FileContent content) {
        if (!isBinary(content)
                && !Pattern.compile("[\\x80-\\xFF]{4}")
                        .matcher(content.head(STEP))
                        .find()) {
            return Charset.forName("windows-1252");
        }
        String name =
                content.through(() -> Objects.toString(UniversalDetector.detectCharset(content.stream(0)), "unknown"));
        if (!Charset.isSupported(name)) {
            throw notText(content, "this is not a format that Kith reads");
        }
        return Charset.forName(name);
    }

    private static FormatException notText(FileContent content, String problem) {
        return new FormatException(content.name(), problem, Remedy.ENCODING);
    }

    /** Text in some encoding as a stream of UTF-8. */
    private static final class Transcoder extends InputStream {
        private final FileContent content;
        private final Charset charset;
        private final Reader text;
        private final char[] characters = new char[CHUNK + 1];
        private InputStream pending = InputStream.nullInputStream();

        Transcoder(FileContent content, Charset charset) {
            this.content = content;
            this.charset = charset;
            text = new InputStreamReader(content.stream(0), charset.newDecoder());
        }

        @Override
        public int read() throws IOException {
            return refill().read();
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            return refill().read(into, from, length);
        }

        private InputStream refill() throws IOException {
            try {
                int count = pending.available() > 0 ? -1 : text.read(characters, 0, CHUNK);
                if (count > 0) {
                    if (Character.isHighSurrogate(characters[count - 1])) {
                        characters[count++] = (char) text.read();
                    }
                    pending =
                            new ByteArrayInputStream(new String(characters, 0, count).getBytes(StandardCharsets.UTF_8));
                }
                return pending;
            } catch (CharacterCodingException _) {
                throw notText(content, "the file is not valid " + charset);
            }
        }
    }
}
