package dev.kith.learn.internal.prepare;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Decides which spellings mean the same category: {@code 1} and {@code 1.0}, or {@code Yes} and {@code yes}. */
public final class Spellings {
    private static final Pattern WHOLE = Pattern.compile("(-?\\d+)[.,]0*");

    /** With fewer different letters, the case may be the very point, as in the grades A and a or the genes Aa and AA. */
    private static final int LETTERS_OF_A_WORD = 3;

    private Spellings() {}

    /** What all spellings of a category have in common. */
    public static String key(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        if (lower.equals("no")
                || lower.chars().filter(Character::isLetter).distinct().count() >= LETTERS_OF_A_WORD) {
            return hasMeaningfulCase(name) ? name : lower;
        }
        Matcher whole = WHOLE.matcher(name);
        return whole.matches() ? name.substring(0, whole.end(1)) : name;
    }

    /** A capital after a small letter, as in hId or mRNA, is no accident of typing. */
    private static boolean hasMeaningfulCase(String name) {
        for (int i = 1; i < name.length(); i++) {
            if (Character.isLowerCase(name.charAt(i - 1)) && Character.isUpperCase(name.charAt(i))) {
                return true;
            }
        }
        return false;
    }
}
