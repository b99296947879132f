package dev.kith.benchmarks.frame;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.Vectors;
import org.junit.jupiter.api.Test;

class FrameTest {
    @Test
    void tableEndsEachColumnOfRatiosWithItsGeometricMean() {
        Table table = new Table("Title", "set", "rows", "rate", "ratio");
        table.row("a", 121_075, 12_345.6, Table.ratio(4, 2));
        table.row("b", 7, 0.000123456, Table.ratio(8, 1));
        table.row("c", 8, Double.NaN, "");
        assertThat(table).hasToString("""
                **Title**

                | set | rows | rate | ratio |
                | --- | --- | --- | --- |
                | a | 121,075 | 12,300 | 2x |
                | b | 7 | 0.000123 | 8x |
                | c | 8 |  |  |
                | **geometric mean** |  |  | 4x |
                """);
    }

    @Test
    void recallCountsTiesButNotRepeats() {
        Vectors base = Vectors.of(new double[] {1, 2, -2, 3}, 1);
        DataSet set = new DataSet("line", base, Vectors.of(new double[] {0}, 1), Vectors.of(new double[] {1, 2}, 2));
        assertThat(set.recall(_ -> new long[] {0, 2}, 2)).isEqualTo(1);
        assertThat(set.recall(_ -> new long[] {0, 3}, 2)).isEqualTo(0.5);
        assertThat(set.recall(_ -> new long[] {0, 0}, 2)).isEqualTo(0.5);
        assertThat(set.recall(_ -> new long[] {}, 2)).isZero();
    }

    @Test
    void figuresSurviveTheCache() {
        Figures figures = new Figures().put("k = 1 rate", 1e-7 / 3);
        assertThat(Figures.parse(figures.toString()).get("k = 1 rate")).isEqualTo(1e-7 / 3);
    }

    @Test
    void disagreementStopsTheRun() {
        Figures.checkAgreement("the sum", 100.5, 100, 0.01);
        assertThatThrownBy(() -> Figures.checkAgreement("the sum", 102, 100, 0.01))
                .hasMessageContaining("the sum");
        assertThatThrownBy(() -> Figures.checkAgreement("the sum", Double.NaN, 100, 0.01))
                .hasMessageContaining("NaN");
    }
}
