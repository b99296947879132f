package dev.kith.internal.attribute;

import dev.kith.internal.attribute.AttributeCondition.Contains;
import dev.kith.internal.attribute.AttributeCondition.Exists;
import dev.kith.internal.attribute.AttributeCondition.In;
import dev.kith.internal.attribute.AttributeCondition.Leaf;
import dev.kith.internal.attribute.AttributeCondition.Range;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * An inverted index of one attribute in one segment: its distinct terms in order, each with its postings. The rows that
 * meet a condition are a few runs of the postings, found by binary search.
 *
 * @param starts where each term's postings begin, and then where the last ones end
 * @param prefixes for every sixteenth of the postings, a bit for each row before it; none if a row may recur
 * @param hasPlainText whether any value is a text, as opposed to a list of them
 */
record AttributeIndex(Object[] terms, int[] starts, int[] postings, long[][] prefixes, boolean hasPlainText) {
    private static final int PREFIXES = 16;

    /** An attribute whose terms would take more of the heap is scanned instead. */
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 4;

    /** About what a term and a posting take while the index is built, beside the term's characters. */
    private static final int BYTES_PER_TERM = 100;

    private static final int BYTES_PER_POSTING = 12;

    static Optional<AttributeIndex> build(RowRecords records, int size, String name) {
        Map<Object, Integer> numbers = new HashMap<>();
        IntStream.Builder termOfPosting = IntStream.builder();
        IntStream.Builder rowOfPosting = IntStream.builder();
        boolean hasPlainText = false;
        long bytes = 0;
        for (int row = 0; row < size; row++) {
            Object value = RecordReader.value(records.get(row), name);
            hasPlainText |= value instanceof String;
            for (Object term : AttributeValues.terms(value)) {
                int fresh = numbers.size();
                int number = numbers.computeIfAbsent(AttributeValues.widened(term), _ -> fresh);
                termOfPosting.add(number);
                rowOfPosting.add(row);
                bytes += BYTES_PER_POSTING;
                bytes += number < fresh ? 0 : BYTES_PER_TERM + (term instanceof String text ? text.length() : 0);
            }
            if (bytes > MAX_BYTES) {
                return Optional.empty();
            }
        }
        return Optional.of(sorted(
                numbers, termOfPosting.build().toArray(), rowOfPosting.build().toArray(), size, hasPlainText));
    }

    /** Whether the postings answer a condition. Part of a text cannot be looked up. */
    boolean answers(Leaf leaf) {
        return !(leaf instanceof Contains && hasPlainText);
    }

    /** The runs of postings that meet a condition, as pairs of a start and an end. A row may be in several. */
    int[] runs(Leaf leaf) {
        return switch (leaf) {
            case Exists _ -> new int[] {0, postings.length};
            case Contains contains -> equalTo(contains.text());
            case In in ->
                in.values().stream()
                        .flatMapToInt(value -> IntStream.of(equalTo(value)))
                        .toArray();
            case Range range -> {
                AttributeValues.Kind kind = AttributeValues.kind(range.bound());
                int edge = equalTo(range.bound())[range.isAbove() == range.isInclusive() ? 0 : 1];
                yield range.isAbove()
                        ? new int[] {
                            edge, after(term -> AttributeValues.kind(term).compareTo(kind) <= 0)
                        }
                        : new int[] {after(term -> AttributeValues.kind(term).compareTo(kind) < 0), edge};
            }
        };
    }

    /** Sets the bit of each row in a run of the postings. Most of a long run is the difference of two prefixes. */
    void setBits(int start, int end, long[] words) {
        int step = step(postings);
        int low = Math.ceilDiv(start, step);
        int high = end / step;
        if (prefixes.length == 0 || low >= high) {
            setEach(postings, start, end, words);
            return;
        }
        long[] before = prefixes[low];
        long[] upTo = prefixes[high];
        for (int i = 0; i < words.length; i++) {
            words[i] |= before[i] ^ upTo[i];
        }
        setEach(postings, start, low * step, words);
        setEach(postings, high * step, end, words);
    }

    private static void setEach(int[] postings, int start, int end, long[] words) {
        for (int at = start; at < end; at++) {
            words[postings[at] >>> 6] |= 1L << postings[at];
        }
    }

    private static int step(int[] postings) {
        return Math.max(1, Math.ceilDiv(postings.length, PREFIXES));
    }

    private static long[][] prefixes(int[] postings, int size) {
        int step = step(postings);
        long[] words = new long[Math.ceilDiv(size, Long.SIZE)];
        if (postings.length < words.length) {
            return new long[0][];
        }
        long[][] prefixes = new long[postings.length / step + 1][];
        for (int i = 0; i < prefixes.length; i++) {
            prefixes[i] = words.clone();
            setEach(postings, i * step, (int) Math.min(postings.length, (i + 1L) * step), words);
        }
        return MatchedRows.Dense.of(words).count() == postings.length ? prefixes : new long[0][];
    }

    private int[] equalTo(Object value) {
        return new int[] {
            after(term -> AttributeValues.compare(term, value) < 0),
            after(term -> AttributeValues.compare(term, value) <= 0)
        };
    }

    /** Where the postings of the leading terms end, given a test that holds for those alone. */
    private int after(Predicate<Object> isLeading) {
        int low = 0;
        for (int high = terms.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (isLeading.test(terms[middle])) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return starts[low];
    }

    /** Sorts the terms, and then the postings by counting. */
    private static AttributeIndex sorted(
            Map<Object, Integer> numbers, int[] termOfPosting, int[] rowOfPosting, int size, boolean hasPlainText) {
        Object[] terms = numbers.keySet().toArray();
        Arrays.sort(terms, AttributeValues::compare);
        int[] next = new int[terms.length];
        for (int term : termOfPosting) {
            next[term]++;
        }
        int[] starts = new int[terms.length + 1];
        for (int rank = 0; rank < terms.length; rank++) {
            int term = numbers.getOrDefault(terms[rank], -1);
            starts[rank + 1] = starts[rank] + next[term];
            next[term] = starts[rank];
        }
        int[] postings = new int[rowOfPosting.length];
        for (int i = 0; i < postings.length; i++) {
            postings[next[termOfPosting[i]]++] = rowOfPosting[i];
        }
        return new AttributeIndex(terms, starts, postings, prefixes(postings, size), hasPlainText);
    }
}
