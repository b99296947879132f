package dev.kith.benchmarks.search;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kith.Index;
import dev.kith.Method;
import dev.kith.Neighbors;
import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Bench;
import dev.kith.benchmarks.frame.Suite;
import dev.kith.benchmarks.frame.Table;
import dev.kith.benchmarks.frame.Timed;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.List;

/** Checks that a row past 2^31 numbers is found. The rows are a sparse file: all zero, but for a last row of ones. */
public final class HugeSuite implements Suite {
    private static final int ROWS = 2_796_204;
    private static final int DIMENSIONS = 768;

    @Override
    public void run(Bench bench) throws IOException {
        Table table = new Table("2,796,204 rows of 768 floats, seconds", "method", "build", "search", "found");
        double[] ones = new double[DIMENSIONS];
        Arrays.fill(ones, 1);
        MemorySegment lastRow = Vectors.generate(1, DIMENSIONS, Precision.FLOAT, (_, row) -> Arrays.fill(row, 1))
                .segment();
        try (Arena arena = Arena.ofShared();
                FileChannel file = FileChannel.open(bench.scratch().resolve("rows"), CREATE_NEW, SPARSE, READ, WRITE)) {
            file.write(lastRow.asByteBuffer(), (ROWS - 1) * lastRow.byteSize());
            Vectors rows = Vectors.wrap(
                    file.map(FileChannel.MapMode.READ_ONLY, 0, file.size(), arena), DIMENSIONS, Precision.FLOAT);
            for (Method method : List.of(Method.auto(), Method.scan(), Method.kdTree(), Method.ballTree())) {
                if (bench.includes(method.name())) {
                    Timed<Index> build =
                            Timed.once(() -> Index.builder().method(method).build(rows));
                    Timed<Neighbors> search = Timed.once(() -> build.result().search(ones, 1));
                    if (!search.result().equals(Neighbors.of(new long[] {ROWS - 1}, new double[] {0}))) {
                        throw new IllegalStateException(method + " found " + search.result() + ", not the last row");
                    }
                    table.row(method, build.seconds(), search.seconds(), search.result());
                }
            }
        }
        table.print();
    }
}
