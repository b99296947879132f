package dev.kith.cli.search;

import dev.kith.Filter;
import dev.kith.Spelled;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** One {@code --where}: a filter, or the short form {@code A=V} or {@code A!=V}, whose value needs no quotes. */
sealed interface Where {
    /** The test of an id, given the columns by name. */
    LongPredicate on(Function<String, RowCells> columns);

    /** The columns that it fixes to one value. */
    Set<String> fixed();

    /** The column, if it does nothing but fix one. Several such conditions on one column are alternatives. */
    @Nullable
    String choice();

    /** The ids that pass all conditions. */
    static long[] passing(List<Where> conditions, Function<String, RowCells> columns, long[] ids) {
        Map<String, LongPredicate> choices = new LinkedHashMap<>();
        List<LongPredicate> tests = new ArrayList<>();
        for (Where condition : conditions) {
            String choice = condition.choice();
            if (choice == null) {
                tests.add(condition.on(columns));
            } else {
                choices.merge(choice.toLowerCase(Locale.ROOT), condition.on(columns), LongPredicate::or);
            }
        }
        tests.addAll(choices.values());
        return Arrays.stream(ids)
                .filter(tests.stream().reduce(_ -> true, LongPredicate::and))
                .toArray();
    }

    /** The columns in which all rows that pass agree. */
    static List<String> fixed(List<Where> conditions) {
        return conditions.stream()
                .filter(one -> conditions.stream().noneMatch(other -> isAlternative(one, other)))
                .flatMap(one -> one.fixed().stream())
                .toList();
    }

    private static boolean isAlternative(Where one, Where other) {
        String choice = one.choice();
        return choice != null && !one.equals(other) && choice.equalsIgnoreCase(other.choice());
    }

    /** A cell matches the value as it was typed, or as a number or a boolean. */
    record Plain(String column, boolean isEqual, String value) implements Where {
        @Override
        public LongPredicate on(Function<String, RowCells> columns) {
            RowCells cells = columns.apply(column);
            Filter typed = Stream.of(
                            Spelled.ofNumber(value).value(),
                            Spelled.ofBoolean(value).value())
                    .filter(Objects::nonNull)
                    .map(reading -> Filter.eq(column, reading))
                    .reduce(Filter.in(column), Filter::or);
            LongPredicate matches = id -> value.equals(cells.texts().apply(id))
                    || typed.test(_ -> cells.values().apply(id));
            return isEqual ? matches : matches.negate();
        }

        @Override
        public Set<String> fixed() {
            return isEqual ? Set.of(column) : Set.of();
        }

        @Override
        public @Nullable String choice() {
            return isEqual ? column : null;
        }
    }

    /** The text of {@link Filter#parse}. */
    record Parsed(Filter filter) implements Where {
        @Override
        public LongPredicate on(Function<String, RowCells> columns) {
            Map<String, RowCells> named = filter.attributes().stream().collect(Collectors.toMap(name -> name, columns));
            return id -> filter.test(
                    name -> Objects.requireNonNull(named.get(name)).values().apply(id));
        }

        @Override
        public Set<String> fixed() {
            return filter.fixedAttributes();
        }

        @Override
        public @Nullable String choice() {
            return filter.attributes().size() == 1 && fixed().size() == 1
                    ? fixed().iterator().next()
                    : null;
        }
    }

    /** Takes the short form where the value is one bare word, or where the text is no filter and was not meant as one. */
    final class Converter implements ITypeConverter<Where> {
        private static final Pattern SHORT_FORM = Pattern.compile("(?s)([^=]*?[^=<>!])(!?)=(.*)");
        private static final Pattern BARE_WORD = Pattern.compile("[^\\s'\"=)]*");

        /** A second comparison, as in {@code plan = basic and seats > 5}. */
        private static final Pattern COMPOUND =
                Pattern.compile("(?is)\\s(and|or)\\s.*([=<>]|\\sin\\s*\\(|\\sis\\s+(not\\s+)?null|\\scontains\\s)");

        @Override
        public Where convert(String text) {
            Matcher parts = SHORT_FORM.matcher(text);
            Plain plain = parts.matches()
                    ? new Plain(
                            parts.group(1).strip(),
                            parts.group(2).isEmpty(),
                            parts.group(3).strip())
                    : null;
            try {
                Filter filter = Filter.parse(text);
                boolean isShort = plain != null
                        && BARE_WORD.matcher(plain.value).matches()
                        && filter.attributes().equals(Set.of(plain.column));
                return plain != null && isShort ? plain : new Parsed(filter);
            } catch (IllegalArgumentException e) {
                if (plain == null || COMPOUND.matcher(text).find()) {
                    throw new TypeConversionException(e.getMessage());
                }
                return plain;
            }
        }
    }
}
