package dev.kith.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kith.Filter;
import dev.kith.Hit;
import dev.kith.Query;
import dev.kith.Store;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
    private static final Map<String, Object> ROW = Map.of(
            "n",
            10_000_000,
            "f",
            0.1f,
            "big",
            (1L << 53) + 1,
            "doc",
            "it's",
            "draft",
            false,
            "tags",
            List.of("java", "search"),
            "at",
            Instant.parse("2024-05-01T12:00:00Z"),
            "day",
            "2024-05-01",
            "two words",
            "x",
            "notes",
            List.of());

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            n = 1e7 AND n == 10000000.0 and n <> 7            | true
            n = '10000000'                                    | false
            f = 0.1 and f <= .1 and f > -1                    | true
            big > 9007199254740992.0 and big < 1e16           | true
            big = 9007199254740992                            | false
            doc = 'it''s' and doc = "it's" and doc > 'a'      | true
            doc contains 't''' and doc not contains 'x'       | true
            tags contains 'java' and tags in ('go', 'search') | true
            tags contains 'jav'                               | false
            draft = false and not draft = TRUE                | true
            at > 2024-05-01 and at = '2024-05-01T14:00+02:00' | true
            at < instant '2024-05-01T12:00:00Z'               | false
            day >= 2024-05-01 and day < '2024-06-01'          | true
            "two words" = 'x' and `two words` is not null     | true
            notes is not null and absent is null              | true
            absent != 1 and absent not in (1) and not absent < 1 | true
            absent < 1 or absent in () or doc < 1             | false
            n = 1 and n = 2 or draft = false                  | true
            n = 1 and (n = 2 or draft = false)                | false
            """)
    void textMeansWhatItSays(String text, boolean passes) {
        Filter filter = Filter.parse(text);
        assertThat(filter.test(ROW)).isEqualTo(passes);
        assertThat(Filter.parse(filter.toString()).test(ROW)).isEqualTo(passes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            ~~                | the name of an attribute at character 1, but ends there
            plan = basic      | a text in quotes at character 8, but has: basic
            a = 1 b = 2       | and, or, or the end at character 7
            a = 'x            | a closing ' for the one at character 5
            a in (1, 2        | needs ) at character 11
            a = 1e999         | a number
            a like 'x'        | in, contains or is null at character 3
            a = instant 'now' | a time such as
            """)
    void anErrorNamesThePlace(String text, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Filter.parse(text))
                .withMessageContaining(message);
    }

    @Test
    void sizeAndNestingAreLimited() {
        assertThat(Filter.parse("(a = 1 or a = 2 and ".repeat(100) + "a = 1" + ")".repeat(100))
                        .test(Map.of("a", 1)))
                .isTrue();
        assertThat(Filter.parse("a = 0" + " or a = 1".repeat(20_000)).test(Map.of("a", 1)))
                .isTrue();
        for (String text : List.of("(".repeat(100_000), "not ".repeat(100_000), " ".repeat(2_000_000))) {
            assertThatIllegalArgumentException().isThrownBy(() -> Filter.parse(text));
        }
        assertThatIllegalArgumentException().isThrownBy(() -> {
            Filter filter = Filter.isNull("a");
            for (int level = 0; level < 1000; level++) {
                filter = Filter.not(filter);
            }
        });
    }

    @Test
    void aValueNeverBecomesSyntax() {
        Filter filter = Filter.eq("a\" = 1 or \"b", "x' or tenant != '");
        assertThat(Filter.parse(filter.toString())).isEqualTo(filter);
    }

    @Test
    void anyTextParsesOrIsRefused() {
        String[] pieces = ("n doc tags and or not in is null contains instant true ( ) , = != < >= ' \" ` 'x' 1 -2.5 1e"
                        + " 2024-05-01 2024-13-45T ı \ud800")
                .split(" ", -1);
        Random random = new Random(0);
        int parsed = 0;
        for (int round = 0; round < 20_000; round++) {
            List<String> words =
                    new ArrayList<>(List.of("not ( n >= 1 or doc in ( 'x' , 1 ) ) and tags is null".split(" ")));
            for (int left = random.nextInt(3); left >= 0; left--) {
                words.set(
                        random.nextInt(words.size()),
                        random.nextBoolean() ? "" : pieces[random.nextInt(pieces.length)]);
            }
            Filter filter;
            try {
                filter = Filter.parse(String.join(random.nextInt(9) == 0 ? "" : " ", words));
            } catch (IllegalArgumentException e) {
                assertThat(e.getMessage()).contains("at character");
                continue;
            }
            assertThat(Filter.parse(filter.toString()).test(ROW)).isEqualTo(filter.test(ROW));
            parsed++;
        }
        assertThat(parsed).isGreaterThan(300);
    }

    /** A filter, and what it should mean in code that shares nothing with it. */
    private record Case(Filter filter, Predicate<Map<String, Object>> oracle) {}

    @Test
    void theIndexesAgreeWithAnOracle() {
        Random random = new Random(1);
        List<Map<String, Object>> rows = new ArrayList<>();
        try (Store store = Store.builder().inMemory()) {
            for (int size : new int[] {4000, 300, 20}) {
                store.change(batch -> {
                    for (int i = 0; i < size; i++) {
                        Map<String, Object> row = new HashMap<>();
                        row.put("a", random.nextInt(10) == 0 ? null : scalar(random));
                        row.put("b", random.nextBoolean() ? scalar(random) : List.of(word(random), word(random)));
                        batch.put(Integer.toString(rows.size()), new float[] {rows.size()}, row);
                        rows.add(row);
                    }
                });
            }
            store.change(batch -> IntStream.range(0, 100).forEach(i -> batch.remove(Integer.toString(7 * i))));
            for (int round = 0; round < 300; round++) {
                Case test = condition(random, 3);
                List<String> passing = IntStream.range(0, rows.size())
                        .filter(i -> (i >= 700 || i % 7 != 0) && test.oracle.test(rows.get(i)))
                        .mapToObj(Integer::toString)
                        .toList();
                assertThat(store.keys(test.filter)).as("%s", test.filter).isEqualTo(passing);
                assertThat(store.search(new float[] {-1}, Query.nearest(9).where(test.filter)).stream()
                                .map(Hit::key)
                                .toList())
                        .isEqualTo(passing.stream().limit(9).toList());
            }
        }
    }

    private static Case condition(Random random, int depth) {
        String name = random.nextBoolean() ? "a" : "b";
        Object value = scalar(random);
        String word = word(random);
        int kind = random.nextInt(depth == 0 ? 8 : 14);
        Case first = kind < 8 ? null : condition(random, depth - 1);
        Case second = kind < 9 ? null : condition(random, depth - 1);
        return switch (kind) {
            case 0, 1 -> new Case(Filter.eq(name, value), compares(name, value, order -> order == 0));
            case 2 -> new Case(Filter.lt(name, value), compares(name, value, order -> order < 0));
            case 3 -> new Case(Filter.le(name, value), compares(name, value, order -> order <= 0));
            case 4 -> new Case(Filter.gt(name, value), compares(name, value, order -> order > 0));
            case 5 -> new Case(Filter.ge(name, value), compares(name, value, order -> order >= 0));
            case 6 -> new Case(Filter.isNull(name), row -> row.get(name) == null);
            case 7 ->
                new Case(
                        Filter.contains(name, word),
                        row -> row.get(name) instanceof List<?> list
                                ? list.contains(word)
                                : row.get(name) instanceof String text && text.contains(word));
            case 8 -> new Case(Filter.not(first.filter), first.oracle.negate());
            case 9, 10 -> new Case(first.filter.or(second.filter), first.oracle.or(second.oracle));
            default -> new Case(first.filter.and(second.filter), first.oracle.and(second.oracle));
        };
    }

    private static Predicate<Map<String, Object>> compares(String name, Object bound, IntPredicate order) {
        Predicate<Object> one = value -> switch (value) {
            case Number _
            when bound instanceof Number ->
                order.test(new BigDecimal(value.toString()).compareTo(new BigDecimal(bound.toString())));
            case String text when bound instanceof String other -> order.test(text.compareTo(other));
            case Boolean truth when bound instanceof Boolean other -> order.test(truth.compareTo(other));
            case Instant time when bound instanceof Instant other -> order.test(time.compareTo(other));
            case null, default -> false;
        };
        return row -> row.get(name) instanceof List<?> list ? list.stream().anyMatch(one) : one.test(row.get(name));
    }

    private static Object scalar(Random random) {
        int number = random.nextInt(40) - 20;
        return List.<Object>of(
                        number,
                        (long) number,
                        number / 10.0,
                        number / 10f,
                        word(random),
                        number > 0,
                        Instant.ofEpochMilli(number))
                .get(random.nextInt(7));
    }

    private static String word(Random random) {
        return "é" + random.nextInt(120);
    }
}
