package dev.kith.langchain4j;

import dev.kith.Filter;
import dev.langchain4j.store.embedding.filter.comparison.ContainsString;
import dev.langchain4j.store.embedding.filter.comparison.IsEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThan;
import dev.langchain4j.store.embedding.filter.comparison.IsGreaterThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsIn;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThan;
import dev.langchain4j.store.embedding.filter.comparison.IsLessThanOrEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotEqualTo;
import dev.langchain4j.store.embedding.filter.comparison.IsNotIn;
import dev.langchain4j.store.embedding.filter.logical.And;
import dev.langchain4j.store.embedding.filter.logical.Not;
import dev.langchain4j.store.embedding.filter.logical.Or;
import java.util.Collection;
import java.util.UUID;

/** LangChain4j's filters as Kith's. Values pass as objects, and never through the text of a filter. */
final class MetadataFilters {
    private MetadataFilters() {}

    static Filter convert(dev.langchain4j.store.embedding.filter.Filter filter) {
        return switch (filter) {
            case IsEqualTo test -> Filter.eq(test.key(), value(test.comparisonValue()));
            case IsNotEqualTo test -> Filter.ne(test.key(), value(test.comparisonValue()));
            case IsGreaterThan test -> Filter.gt(test.key(), value(test.comparisonValue()));
            case IsGreaterThanOrEqualTo test -> Filter.ge(test.key(), value(test.comparisonValue()));
            case IsLessThan test -> Filter.lt(test.key(), value(test.comparisonValue()));
            case IsLessThanOrEqualTo test -> Filter.le(test.key(), value(test.comparisonValue()));
            case IsIn test -> in(test.key(), test.comparisonValues());
            case IsNotIn test -> Filter.not(in(test.key(), test.comparisonValues()));
            case ContainsString test -> Filter.contains(test.key(), test.comparisonValue());
            case And both -> convert(both.left()).and(convert(both.right()));
            case Or either -> convert(either.left()).or(convert(either.right()));
            case Not not -> Filter.not(convert(not.expression()));
            default ->
                throw new UnsupportedOperationException(
                        "Kith has no filter for " + filter.getClass().getName());
        };
    }

    /** A UUID is stored as its text, which {@code Metadata.getUUID} reads. */
    static Object value(Object given) {
        return given instanceof UUID ? given.toString() : given;
    }

    private static Filter in(String key, Collection<?> values) {
        return Filter.in(key, values.stream().map(MetadataFilters::value).toList());
    }
}
