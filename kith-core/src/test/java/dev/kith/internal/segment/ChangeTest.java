package dev.kith.internal.segment;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static dev.kith.internal.segment.EveryMethod.Data.line;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.BadValueException;
import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Method;
import dev.kith.Neighbor;
import dev.kith.Precision;
import dev.kith.Vectors;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ChangeTest {
    @EveryMethod
    void insertsThatShareACoordinate(Method method) {
        Index index = Index.builder().method(method).build(Vectors.of(new double[0][]));
        for (int i = 0; i < 500; i++) {
            assertThat(index.add(new double[] {2, i})).isEqualTo(i);
        }
        assertThat(index.search(new double[] {2, 250.25}, 2).ids()).containsExactly(250, 251);
    }

    @EveryMethod
    void anIdThatReturns(Method method) {
        Index index = line(method, 0, 10, 20);
        index.remove(2);
        index.add(2, new double[] {4});
        assertThat(index.search(new double[] {5}, 1)).containsExactly(new Neighbor(2, 1));
    }

    @EveryMethod
    void removingTheEntryPoint(Method method) {
        Index index = line(method, 10, 20, 30, 40);
        index.remove(0);
        index.add(0, new double[] {35});
        assertThat(index.search(new double[] {0}, 4).ids()).containsExactly(1, 2, 0, 3);
    }

    @EveryMethod
    void noShortListsAfterRemovals(Method method) {
        Index index = line(method, IntStream.range(0, 1000).asDoubleStream().toArray());
        for (int id = 0; id < 990; id++) {
            assertThat(index.remove(id)).isOne();
            assertThat(index.search(new double[] {0}, 5).size()).isEqualTo(5);
        }
        assertThat(index.search(new double[] {0}, 5).ids()).containsExactly(990, 991, 992, 993, 994);
    }

    @EveryMethod
    void aRowThatComesAndGoesLeavesNothing(Method method) throws IOException {
        Index index = line(method);
        for (int i = 0; i < 100_000; i++) {
            index.remove(index.add(new double[] {i}));
        }
        assertThat(index.add(new double[] {7})).isEqualTo(100_000);
        assertThat(index.size()).isOne();
        assertThat(bytes(index).length).isLessThan(1500);
    }

    @EveryMethod
    void removedRowsGiveTheirRoomBack(Method method) throws IOException {
        Index index = Index.builder().method(method).build(gaussian(1000, 8, 0));
        int fresh = bytes(index).length;
        for (int round = 0; round < 30; round++) {
            index.add(gaussian(100, 8, round + 1));
            index.remove(LongStream.range(100L * round, 100L * round + 100).toArray());
            assertThat(bytes(index).length).isLessThan(fresh * 3 / 2);
        }
    }

    @EveryMethod
    void compactingGivesAFreshIndex(Method method) throws IOException {
        Index index = Index.builder().method(method).build(gaussian(1000, 8, 0));
        index.add(gaussian(80, 8, 1));
        index.put(5, new float[8]);
        index.remove(9);
        index.compact();
        assertThat(bytes(index)).isEqualTo(bytes(Index.builder().method(method).build(index.vectors(), index.ids())));
    }

    @Test
    void theNumberingContinuesAndNeverReturns() {
        Index index = line(Method.auto(), 0, 1, 2);
        assertThat(index.add(Vectors.of(new double[] {3, 4, 5}, 1))).isEqualTo(3);
        assertThat(index.ids()).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(index.remove(5, 5, 77)).isOne();
        assertThat(index.add(new double[] {6})).isEqualTo(6);
        index.add(Long.MAX_VALUE, new double[] {7});
        assertThatThrownBy(() -> index.add(new double[] {8})).hasMessageContaining("numbering cannot continue");
    }

    @Test
    void aBatchWithOneBadRowChangesNothing() {
        Index index = line(Method.auto(), 0, 1, 2);
        Vectors two = Vectors.of(new double[] {8, 9}, 1);
        assertThatThrownBy(() -> index.put(Vectors.of(new double[] {8, Double.NaN}, 1), new long[] {1, 0}))
                .isInstanceOf(BadValueException.class)
                .hasMessageStartingWith("row 1, column 0");
        assertThatThrownBy(() -> index.add(two, new long[] {7, 2})).hasMessageContaining("row 1 has the id 2");
        assertThatThrownBy(() -> index.put(two, new long[] {1, 1})).hasMessageContaining("the id 1 is repeated");
        assertThatThrownBy(() -> index.put(two, new long[] {1})).hasMessageContaining("2 rows but 1 ids");
        assertThatThrownBy(() -> index.add(new double[] {1, 2})).hasMessageContaining("has 2 columns");
        assertThat(index.search(new double[] {0}, 9).distances()).containsExactly(0, 1, 2);
        assertThat(index.nextId()).isEqualTo(3);
    }

    @Test
    void anInterruptedChangeChangesNothing() {
        Index index = line(Method.auto(), 0, 1, 2);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> index.add(gaussian(5000, 1, 0))).isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
        assertThat(index.ids()).containsExactly(0, 1, 2);
    }

    @Test
    void floatsWidenOnlyForAValueThatNeedsIt() {
        Index index = Index.of(Vectors.of(new float[] {0.1f, 2}, 1));
        index.add(new double[] {0.5});
        assertThat(index.precision()).isEqualTo(Precision.FLOAT);
        index.add(new double[] {0.1});
        index.compact();
        assertThat(index.precision()).isEqualTo(Precision.DOUBLE);
        assertThat(index.search(new double[] {0}, 4).distances()).containsExactly(0.1, (double) 0.1f, 0.5, 2);
    }

    private static byte[] bytes(Index index) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        KithFile.create(KithFile.INDEX).put(index).write(out);
        return out.toByteArray();
    }
}
