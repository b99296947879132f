package dev.kith.io.internal.source;

import java.util.List;
import java.util.StringJoiner;

/** Puts a file's own text into a message, so that it stays one short line and cannot steer a terminal. */
public final class MessageText {
    private static final int MAX_TEXT = 60;
    private static final int MAX_LIST = 16;

    private MessageText() {}

    public static String clip(String text) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < Math.min(text.length(), MAX_TEXT); i++) {
            line.append(Character.isISOControl(text.charAt(i)) ? ' ' : text.charAt(i));
        }
        return text.length() > MAX_TEXT ? line.append("...").toString() : line.toString();
    }

    public static String quote(String text) {
        return '"' + clip(text) + '"';
    }

    public static String list(List<?> items) {
        int shown = items.size() > MAX_LIST ? MAX_LIST / 2 : items.size();
        StringJoiner list = new StringJoiner(", ");
        for (Object item : items.subList(0, shown)) {
            list.add(clip(String.valueOf(item)));
        }
        return shown == items.size() ? list.toString() : list + " and " + (items.size() - shown) + " more";
    }

    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
