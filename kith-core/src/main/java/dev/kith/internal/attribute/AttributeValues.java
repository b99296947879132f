package dev.kith.internal.attribute;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of attributes, and their order. A value is a String, Integer, Long, Float, Double, Boolean, Instant or
 * List of String. All numbers are of one kind and compare exactly; values of different kinds are never equal.
 */
public final class AttributeValues {
    /** In the order in which they sort. */
    enum Kind {
        NUMBER,
        TEXT,
        BOOLEAN,
        INSTANT,
        LIST
    }

    private AttributeValues() {}

    /** Checks what a user gave for an attribute, and returns it as a value. */
    public static Object of(String name, Object given) {
        return switch (given) {
            case String text -> checkedText("the attribute '" + name + "'", text);
            case Integer _, Long _, Boolean _, Instant _ -> given;
            case Short _, Byte _ -> ((Number) given).intValue();
            case Float _, Double _ -> {
                if (!Double.isFinite(((Number) given).doubleValue())) {
                    throw refusal(name, given + " is not a finite number");
                }
                yield given;
            }
            case BigInteger number -> narrowed(name, new BigDecimal(number));
            case BigDecimal number -> narrowed(name, number);
            case Collection<?> elements ->
                elements.stream().map(element -> element(name, element)).toList();
            default ->
                throw refusal(
                        name,
                        "a " + given.getClass().getSimpleName()
                                + " is not text, a number, a boolean, an instant or a list of text");
        };
    }

    /** Refuses half of a surrogate pair, which UTF-8 cannot store. */
    public static String checkedText(String subject, String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                throw new IllegalArgumentException(subject + " has half a surrogate pair at character " + i);
            }
        }
        return text;
    }

    static Kind kind(Object value) {
        return switch (value) {
            case Number _ -> Kind.NUMBER;
            case String _ -> Kind.TEXT;
            case Boolean _ -> Kind.BOOLEAN;
            case Instant _ -> Kind.INSTANT;
            default -> Kind.LIST;
        };
    }

    /** Orders values by kind, and then within it. */
    public static int compare(Object first, Object second) {
        Kind kind = kind(first);
        if (kind != kind(second)) {
            return kind.compareTo(kind(second));
        }
        return switch (kind) {
            case NUMBER -> compareNumbers((Number) first, (Number) second);
            case TEXT -> ((String) first).compareTo((String) second);
            case BOOLEAN -> ((Boolean) first).compareTo((Boolean) second);
            case INSTANT -> ((Instant) first).compareTo((Instant) second);
            case LIST ->
                Arrays.compare(((List<?>) first).toArray(new String[0]), ((List<?>) second).toArray(new String[0]));
        };
    }

    /** What a comparison looks at: the elements of a list that has any, or else the value itself. */
    static List<?> terms(@Nullable Object value) {
        return value == null ? List.of() : value instanceof List<?> list && !list.isEmpty() ? list : List.of(value);
    }

    /** A float counts as the decimal that it prints as, so that 0.1f equals 0.1. */
    public static Object widened(Object value) {
        return value instanceof Float number ? Double.valueOf(number.toString()) : value;
    }

    private static int compareNumbers(Number first, Number second) {
        if (isWhole(first) && isWhole(second)) {
            return Long.compare(first.longValue(), second.longValue());
        }
        double left = ((Number) widened(first)).doubleValue();
        double right = ((Number) widened(second)).doubleValue();
        if (left != right || isWhole(first) == isWhole(second)) {
            return left < right ? -1 : left > right ? 1 : 0;
        }
        // A long may have been rounded to the double beside it.
        return isWhole(first)
                ? BigDecimal.valueOf(first.longValue()).compareTo(new BigDecimal(right))
                : new BigDecimal(left).compareTo(BigDecimal.valueOf(second.longValue()));
    }

    private static boolean isWhole(Number number) {
        return number instanceof Long || number instanceof Integer;
    }

    private static Object narrowed(String name, BigDecimal number) {
        if (number.scale() <= 0 && BigDecimal.valueOf(number.longValue()).compareTo(number) == 0) {
            return number.longValue();
        }
        double decimal = number.doubleValue();
        if (!Double.isFinite(decimal) || BigDecimal.valueOf(decimal).compareTo(number) != 0) {
            throw refusal(name, number + " has more digits than a long or a double holds");
        }
        return decimal;
    }

    private static Object element(String name, @Nullable Object element) {
        if (!(element instanceof String)) {
            throw refusal(name, "a list holds only text, not " + element);
        }
        return of(name, element);
    }

    private static IllegalArgumentException refusal(String name, String problem) {
        return new IllegalArgumentException("the attribute '" + name + "': " + problem);
    }
}
