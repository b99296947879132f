package dev.kith.cli.options;

import dev.kith.Method;
import dev.kith.Metric;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the values of options, so that a bad one is a wrong call with the library's own message. */
public final class Converters {
    private Converters() {}

    /** Lets any option of these commands be a {@link Metric} or a {@link Method}. */
    public static CommandLine register(CommandLine commands) {
        return commands.registerConverter(Metric.class, text -> parse(text, Metric::parse))
                .registerConverter(Method.class, text -> parse(text, Method::parse));
    }

    /** Runs a parser that refuses text with an {@link IllegalArgumentException}. */
    public static <T> T parse(String text, Function<String, T> parser) {
        try {
            return parser.apply(text);
        } catch (NumberFormatException _) {
            throw new TypeConversionException("'" + text + "' is not a number of the right kind");
        } catch (IllegalArgumentException e) {
            throw new TypeConversionException(e.getMessage());
        }
    }

    /** A whole number of at least 1. */
    public static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            int value = parse(text.strip(), Integer::parseInt);
            if (value < 1) {
                throw new TypeConversionException("it must be at least 1, not " + value);
            }
            return value;
        }
    }

    /** A share above 0 and at most 1, as in {@code 0.95} or {@code 95%}. */
    public static final class Share implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            double value = parse(text.strip().replace("%", "e-2"), Double::parseDouble);
            if (!(value > 0 && value <= 1)) {
                throw new TypeConversionException("it must be above 0 and at most 1, as in 0.95, not " + text);
            }
            return value;
        }
    }

    /** A size in bytes, as in {@code 500m} or {@code 1.5GB}. The units are powers of 1,024, as in the JVM's flags. */
    public static final class Bytes implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            Matcher size = Pattern.compile("(\\d+(?:\\.\\d+)?) ?(?:([kmgt])i?)?b?")
                    .matcher(text.strip().toLowerCase(Locale.ROOT));
            int power = size.matches() && size.group(2) != null ? 1 + "kmgt".indexOf(size.group(2)) : 0;
            long bytes = size.matches() ? (long) (Double.parseDouble(size.group(1)) * Math.pow(1024, power)) : 0;
            if (bytes < 1) {
                throw new TypeConversionException("'" + text + "' is not a size such as 4g or 500m");
            }
            return bytes;
        }
    }
}
