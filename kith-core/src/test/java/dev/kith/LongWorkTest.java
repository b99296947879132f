package dev.kith;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.internal.segment.EveryMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;

class LongWorkTest {
    private static final Vectors ROWS = gaussian(1000, 6, 0);
    private static final Vectors QUERIES = gaussian(300, 6, 1);

    @EveryMethod
    void aBatchReportsProgressOnItsCallersThread(Method method) {
        Thread caller = Thread.currentThread();
        List<Long> steps = new ArrayList<>();
        Query query = Query.nearest(3).threads(3).progress((task, done, total) -> {
            assertThat(Thread.currentThread()).isSameAs(caller);
            if (task.equals("searching")) {
                steps.add(done);
            }
        });
        Index.builder().method(method).build(ROWS).searchAll(QUERIES, query);
        assertThat(steps).isSorted().endsWith(300L);
    }

    @EveryMethod
    void anInterruptEndsABuildOrABatchAndHarmsNothing(Method method) {
        Index.Builder builder = Index.builder().method(method).threads(1);
        Index index = builder.build(ROWS);
        List<Neighbors> before = index.searchAll(QUERIES, 3);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> builder.build(ROWS)).isInstanceOf(CancellationException.class);
            assertThatThrownBy(() -> index.searchAll(QUERIES, 3)).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
        assertThat(index.searchAll(QUERIES, 3)).isEqualTo(before);
    }

    @EveryMethod
    void manyThreadsSearchOneIndex(Method method) {
        Index index = Index.builder().method(method).build(ROWS);
        List<Neighbors> expected = IntStream.range(0, QUERIES.size())
                .mapToObj(query -> index.search(QUERIES.row(query), 5))
                .toList();
        assertThat(IntStream.range(0, QUERIES.size()).parallel().mapToObj(query -> index.search(QUERIES.row(query), 5)))
                .containsExactlyElementsOf(expected);
    }
}
