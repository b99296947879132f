package dev.kith;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An attribute that was read from text, such as a cell of a table. Filters and {@link Hit#attributes} see the value,
 * and {@link Store#attribute} gives the text back as it was typed: {@code 1.50} stays {@code 1.50}.
 *
 * @param text what was typed
 * @param value what it means, or null if it stands for a missing value
 */
public record Spelled(String text, @Nullable Object value) {
    /** Text as it is. The empty text is missing. */
    public static Spelled ofText(String text) {
        return new Spelled(text, text.isEmpty() ? null : text);
    }

    /** {@code true} or {@code false} in any letter case, or else text. */
    public static Spelled ofBoolean(String text) {
        boolean isTrue = text.equalsIgnoreCase("true");
        return isTrue || text.equalsIgnoreCase("false") ? new Spelled(text, isTrue) : ofText(text);
    }

    /** A whole number, or a decimal with a point or a comma. Anything else, such as {@code NA}, is missing. */
    public static Spelled ofNumber(String text) {
        String digits = text.strip().replace(',', '.');
        boolean isNumeral = !digits.isEmpty();
        boolean isWhole = true;
        for (int i = 0; i < digits.length() && isNumeral; i++) {
            char next = digits.charAt(i);
            isWhole &= ".eE".indexOf(next) < 0;
            isNumeral = "0123456789+-.eE".indexOf(next) >= 0;
        }
        try {
            double decimal = isNumeral ? Double.parseDouble(digits) : Double.NaN;
            if (isWhole && Math.abs(decimal) < 0x1p63) {
                return new Spelled(text, Long.valueOf(digits));
            }
            return new Spelled(text, Double.isFinite(decimal) ? decimal : null);
        } catch (NumberFormatException _) {
            return new Spelled(text, null);
        }
    }

    /**
     * How the cells of one column are read: as numbers, or else as booleans if all that are not empty are, or as text.
     *
     * @param isNumeric whether the column holds quantities
     * @param cells all its cells
     */
    public static Function<String, Spelled> reader(boolean isNumeric, List<String> cells) {
        if (isNumeric) {
            return Spelled::ofNumber;
        }
        return cells.stream().anyMatch(cell -> ofBoolean(cell).value instanceof String)
                ? Spelled::ofText
                : Spelled::ofBoolean;
    }
}
