package dev.kith.io.source;

import dev.kith.io.DataException;
import dev.kith.io.ReadOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.mozilla.universalchardet.UniversalDetector;

/** Brings text to UTF-8, which is all that the readers know. */
public final class Encodings {
    private static final int CHUNK = 1 << 16;

    private Encodings() {}

    public static Content toUtf8(Content content, ReadOptions options) {
        if (options.encoding().isEmpty() && isUtf8(content)) {
            return content;
        }
        Charset charset = options.encoding().isPresent() ? options.encoding().get() : Detector.detect(content);
        Content text = Content.of(new Transcoder(content, charset), content.name());
        if (isBinary(text)) {
            throw notText(content, "this is not a format that Kith reads");
        }
        return text;
    }

    /** The length of the byte-order mark at the start of UTF-8 text. */
    public static int markLength(Content content) {
        return content.startsWith("\357\273\277") ? 3 : 0;
    }

    private static boolean isBinary(Content content) {
        return content.head(CHUNK).indexOf(0) >= 0;
    }

    private static boolean isUtf8(Content content) {
        if (isBinary(content)) {
            return false;
        }
        try (Reader text = new InputStreamReader(content.stream(0), StandardCharsets.UTF_8.newDecoder())) {
            text.transferTo(Writer.nullWriter());
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    private static DataException notText(Content content, String problem) {
        return new DataException(content.name(), problem + "; if it is text, name its encoding with --encoding");
    }

    private static final class Detector {
        static Charset detect(Content content) {
            try {
                String name = UniversalDetector.detectCharset(content.stream(0));
                if (name == null || !Charset.isSupported(name) || name.equals("US-ASCII")) {
                    throw notText(content, "this is not a format that Kith reads");
                }
                return Charset.forName(name);
            } catch (IOException e) {
                throw Content.unreadable(content.name(), e);
            }
        }
    }

    /** Text in some encoding as a stream of UTF-8. */
    private static final class Transcoder extends InputStream {
        private final Content content;
        private final Charset charset;
        private final Reader text;
        private final char[] characters = new char[CHUNK + 1];
        private InputStream pending = InputStream.nullInputStream();

        Transcoder(Content content, Charset charset) {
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
