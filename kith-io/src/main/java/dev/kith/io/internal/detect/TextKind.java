package dev.kith.io.internal.detect;

import dev.kith.io.internal.source.Encodings;
import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.sparse.SparseText;
import java.util.List;
import java.util.regex.Pattern;

/** The formats that are text, as their first lines or their names show them. */
enum TextKind {
    JSON,
    MATRIX_MARKET,
    ARFF,
    LIBSVM,
    DELIMITED;

    private static final int HEAD_BYTES = 1 << 14;
    private static final int LIBSVM_LINES = 8;

    static TextKind of(FileContent text, ReadSettings options) {
        String head =
                text.head(HEAD_BYTES).substring(Encodings.markLength(text)).strip();
        if (startsWith(head, "%%MatrixMarket") || text.ending().equals("mtx")) {
            return MATRIX_MARKET;
        }
        String body = withoutComments(head);
        if (isJson(body)) {
            return JSON;
        }
        if (startsWith(body, "@relation") || text.ending().equals("arff")) {
            return ARFF;
        }
        boolean libsvm = text.ending().equals("libsvm") || isLibsvm(body, text.size() > HEAD_BYTES);
        return libsvm && options.separator().isEmpty() ? LIBSVM : DELIMITED;
    }

    private static String withoutComments(String head) {
        String body = head;
        while (body.contains("\n")
                && (body.startsWith("#") || body.startsWith("%") || body.startsWith("//") || body.startsWith("```"))) {
            body = body.substring(body.indexOf('\n')).strip();
        }
        return body;
    }

    /** Whether text opens an object or an array, and not with a header such as "[mm]". */
    private static boolean isJson(String body) {
        String rest = body.isEmpty() ? "" : body.substring(1).strip();
        return !rest.isEmpty()
                && ((body.startsWith("{") && "\"}".indexOf(rest.charAt(0)) >= 0)
                        || (body.startsWith("[") && "{[]-0123456789".indexOf(rest.charAt(0)) >= 0));
    }

    /** Whether the first lines have nothing but pairs such as 7:0.5 after their label. A time such as 09:30 is no pair. */
    private static boolean isLibsvm(String body, boolean cut) {
        if (body.indexOf(':') < 0) {
            return false;
        }
        String whole = cut ? body.substring(0, Math.max(0, body.lastIndexOf(' '))) : body;
        Pattern pair = Pattern.compile("(qid|0|[1-9]\\d*):[-+.\\deE]+");
        boolean anyPair = false;
        for (String line : whole.lines().limit(LIBSVM_LINES).toList()) {
            List<String> words = SparseText.words(line, '#');
            for (int i = 0; i < words.size(); i++) {
                boolean isPair = pair.matcher(words.get(i)).matches();
                if (!isPair && (i > 0 || words.get(i).matches("\\d+[-/.]\\d+[-/.]\\d+"))) {
                    return false;
                }
                anyPair |= isPair && i > 0;
            }
        }
        return anyPair;
    }

    private static boolean startsWith(String text, String word) {
        return text.regionMatches(true, 0, word, 0, word.length());
    }
}
