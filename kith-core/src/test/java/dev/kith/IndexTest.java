package dev.kith;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Pairs.Pair;
import dev.kith.internal.segment.EveryMethod;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.Test;

class IndexTest {
    private static final double OPEN = Double.POSITIVE_INFINITY;
    private static final Vectors CROSS = Vectors.of(new double[][] {{1, 0}, {0, 1}, {-1, 0}, {0, -1}});

    @EveryMethod
    void tiesGoToTheLowerOfTheUsersIds(Method method) {
        long[] ids = {Long.MAX_VALUE, 7, Long.MIN_VALUE, -3};
        Index index = Index.builder().method(method).build(CROSS, ids);
        assertThat(index.search(new float[] {0, 0}, 3).ids()).containsExactly(Long.MIN_VALUE, -3, 7);
        assertThat(index.ids()).containsExactly(Long.MIN_VALUE, -3, 7, Long.MAX_VALUE);
        assertThat(index.vector(7)).containsExactly(0, 1);
        assertThat(index.vectors().row(0)).containsExactly(-1, 0);
        assertThat(index.contains(0)).isFalse();
        assertThatThrownBy(() -> index.vector(0)).isInstanceOf(NoSuchElementException.class);
    }

    @Test
    void badIdsAndRowsAreNamedByTheirPlaceInTheInput() {
        assertThatThrownBy(() -> Index.builder().build(CROSS, new long[] {9, 4, 2, 4}))
                .hasMessage("the id 4 is repeated, in rows 1 and 3");
        assertThatThrownBy(() -> Index.builder().build(Vectors.of(new double[] {Double.NaN, 1}, 1), new long[] {9, 4}))
                .hasMessageStartingWith("row 0, column 0");
    }

    @Test
    void aRowIsLeftOutOfItsOwnNeighboursById() {
        Index index = Index.builder().build(Vectors.of(new double[] {5, 5, 5, 9}, 1), new long[] {30, 20, 10, 40});
        assertThat(index.searchSelf(1)).extracting(near -> near.id(0)).containsExactly(20L, 10L, 10L, 10L);
        index.put(10, new double[] {8});
        assertThat(index.searchSelf(1)).extracting(near -> near.id(0)).containsExactly(40L, 30L, 20L, 10L);
        assertThat(index.searchSelf(Query.within(1)))
                .extracting(Neighbors::size)
                .containsExactly(1, 1, 1, 1);
    }

    @Test
    void eachPairComesOnce() {
        Index index = Index.builder().build(Vectors.of(new double[] {0, 2, 2, 9}, 1), new long[] {4, 3, 2, 1});
        assertThat(index.pairsWithin(2)).containsExactly(new Pair(2, 3, 0), new Pair(2, 4, 2), new Pair(3, 4, 2));
    }

    @Test
    void countsFollowTheQuery() {
        Index index = Index.of(CROSS);
        double[] origin = {0, 0};
        assertThat(index.count(origin, Query.within(1))).isEqualTo(4);
        assertThat(index.count(origin, Query.within(1).limit(3))).isEqualTo(3);
        assertThat(index.count(origin, Query.within(1).where(id -> id > 2))).isOne();
        assertThat(index.countAll(CROSS, Query.within(1.5))).containsExactly(3, 3, 3, 3);
    }

    @Test
    void aBoxMayBeOpenButNotMisshapen() {
        Index index = Index.of(CROSS);
        assertThat(index.inBox(new double[] {0, -OPEN}, new double[] {OPEN, 0})).containsExactly(0, 3);
        assertThatThrownBy(() -> index.inBox(new double[] {0}, new double[] {1, 1}))
                .hasMessage("the low corner has 1 columns, but the index has 2");
        assertThatThrownBy(() -> index.inBox(new double[] {0, 2}, new double[] {1, 1}))
                .hasMessageStartingWith("the box, column 1");
        assertThatThrownBy(() -> index.inBox(new double[] {0, 0}, new double[] {Double.NaN, 1}))
                .hasMessageStartingWith("the box, column 0");
    }

    @Test
    void anEmptyIndexAnswersEverythingWithNothing() {
        Index index = Index.of(Vectors.of(new double[0][]));
        assertThat(index.search(new double[] {1, 2}, 3)).isEmpty();
        assertThat(index.searchAll(CROSS, 3)).hasSize(4).allMatch(Neighbors::isEmpty);
        assertThat(index.searchSelf(3)).isEmpty();
        assertThat(index.pairsWithin(1)).isEmpty();
        assertThat(index.method()).isEqualTo(Method.scan());
    }

    @Test
    void recallSettingsAreChecked() {
        assertThat(Index.of(CROSS).recall()).contains(new Recall(1, 1, 1, 0, 0));
        assertThat(Index.builder().targetRecall(0.9).build(CROSS).targetRecall())
                .hasValue(0.9);
        assertThatThrownBy(() -> Index.builder().targetRecall(95)).hasMessageContaining("such as 0.95");
        assertThatThrownBy(() -> Index.builder().sampleQueries(CROSS).build(CROSS))
                .hasMessageContaining("need a target recall");
        Index.Builder narrow = Index.builder().targetRecall(0.9).sampleQueries(Vectors.of(new double[] {1}, 1));
        assertThatThrownBy(() -> narrow.build(CROSS)).hasMessageStartingWith("sample query 0 has 1 columns");
    }
}
