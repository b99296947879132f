package dev.kith.io.internal.source;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.kith.io.note.Remedy;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Brings text to UTF-8, which is all that the readers know. ICU detects any other encoding. */
public final class Encodings {
    private static final int SAMPLE_BYTES = 1 << 16;
    private static final int STEP = 1 << 18;
    private static final int MAX_CHARACTER_BYTES = 4;
    private static final char REPLACEMENT = '\uFFFD';

    private static final String WESTERN = "windows-1252";

    /** ICU's confidence in any encoding that the bytes merely do not rule out. */
    private static final int NO_EVIDENCE = 10;

    /** Any bytes can be UTF-16, so it takes a byte-order mark or a run of Latin letters. */
    private static final int ALL_BUT_CERTAIN = 90;

    private Encodings() {}

    /** The encoding that was given, or UTF-8 if the bytes are valid in it, or else the detector's best, which by default is Western. */
    public static Charset of(FileContent content, ReadSettings options) {
        if (options.encoding().isPresent()) {
            return options.encoding().get();
        }
        if (!isBinary(content) && isUtf8(content, options)) {
            return StandardCharsets.UTF_8;
        }
        int floor = isBinary(content) ? ALL_BUT_CERTAIN : NO_EVIDENCE;
        // Hebrew in ISO-8859-8 is rare, and a list of Russian names looks like it.
        return Stream.of(new CharsetDetector().setText(sample(content)).detectAll())
                .filter(match -> match.getConfidence() > floor
                        && !match.getName().matches("UTF-8|ISO-8859-8.*")
                        && Charset.isSupported(match.getName()))
                .max(Comparator.comparingInt(CharsetMatch::getConfidence)
                        .thenComparing(match -> match.getName().matches("ISO-8859-1|" + WESTERN)))
                .map(match -> Charset.forName(match.getName()))
                .orElse(Charset.forName(WESTERN));
    }

    public static FileContent toUtf8(FileContent content, Charset charset, ReadSettings options) {
        boolean checked = options.encoding().isEmpty() && charset.equals(StandardCharsets.UTF_8);
        FileContent text = checked
                ? content
                : content.deriveText(out -> {
                    try {
                        new InputStreamReader(content.stream(0), charset.newDecoder()).transferTo(out);
                    } catch (CharacterCodingException _) {
                        throw options.encoding().isEmpty()
                                        && isBinary(content)
                                        && !charset.name().startsWith("UTF")
                                ? notText(content)
                                : new FormatException(
                                        content.name(), "the file is not valid " + charset, Remedy.ENCODING);
                    }
                });
        if (!checked && text.head(SAMPLE_BYTES).indexOf(0) >= 0) {
            throw notText(content);
        }
        return text;
    }

    /** The length of the byte-order mark at the start of UTF-8 text. */
    public static int markLength(FileContent content) {
        return content.startsWith("\357\273\277") ? 3 : 0;
    }

    /** Exports of fixed-width fields leave zero bytes in cells, but UTF-16 and binary files have one in the first line. */
    private static boolean isBinary(FileContent content) {
        String head = content.head(SAMPLE_BYTES);
        return head.indexOf(0) >= 0 && head.lastIndexOf('\n', head.indexOf(0)) <= 0;
    }

    private static boolean isUtf8(FileContent content, ReadSettings options) {
        AtomicBoolean valid = new AtomicBoolean(true);
        ParallelPass.run(options, (int) Math.ceilDiv(content.size(), STEP), () -> {
            byte[] bytes = new byte[(int) Math.min(content.size(), STEP + MAX_CHARACTER_BYTES - 1)];
            CharBuffer text = CharBuffer.allocate(bytes.length);
            return step -> {
                int length = content.read((long) step * STEP, bytes, bytes.length);
                // Each step checks the characters that start in it.
                int from = 0;
                while (step > 0 && from < Math.min(length, MAX_CHARACTER_BYTES - 1) && (bytes[from] & 0xC0) == 0x80) {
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
     * The lines that are not ASCII, since the detector reads only the start of its input. If they are mostly valid UTF-8,
     * any code page would garble them, so the stray byte is refused.
     */
    private static byte[] sample(FileContent content) {
        if (isBinary(content)) {
            return content.head(SAMPLE_BYTES).getBytes(StandardCharsets.ISO_8859_1);
        }
        ByteArrayOutputStream sample = new ByteArrayOutputStream();
        TextLines lines = new TextLines(content);
        String firstStray = null;
        long validLead = 0;
        while ((sample.size() < SAMPLE_BYTES || firstStray == null) && lines.next()) {
            String line = lines.text();
            long stray =
                    line.chars().filter(character -> character == REPLACEMENT).count();
            long valid =
                    line.chars().filter(character -> character > Byte.MAX_VALUE).count() - stray;
            validLead += valid - stray;
            firstStray = firstStray == null && stray > 0 ? lines.place() : firstStray;
            if (valid + stray > 0 && sample.size() < SAMPLE_BYTES) {
                sample.writeBytes(lines.bytes());
                sample.write('\n');
            }
        }
        if (validLead >= 0 && firstStray != null) {
            throw new FormatException(
                    firstStray, "a byte here is not UTF-8, though the rest of the file is; correct it");
        }
        return sample.toByteArray();
    }

    private static FormatException notText(FileContent content) {
        return new FormatException(content.name(), "this is not a format that Kith reads", Remedy.ENCODING);
    }
}
