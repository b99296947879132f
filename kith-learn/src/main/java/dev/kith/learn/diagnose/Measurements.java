package dev.kith.learn.diagnose;

import dev.kith.Index;
import dev.kith.Vectors;
import dev.kith.learn.Dataset;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes every measurement in turn. */
final class Measurements {
    private Measurements() {}

    /** The table and the queries are ready to be searched. The dataset, if any, has the table's rows. */
    static Diagnosis run(
            DiagnosisSettings settings,
            Vectors table,
            List<String> names,
            Optional<Vectors> given,
            @Nullable Dataset data) {
        Optional<Vectors> queries = given.filter(points -> points.size() > 0);
        int threads = settings.workers().threads();
        SplittableRandom random = new SplittableRandom(settings.seed());
        Index whole = settings.index(table, Coverage.affordable(table));
        TableScan scan = TableScan.of(table, settings.workers());
        DistinctSample sample = DistinctSample.draw(table, scan, settings, random.split());
        int k = Math.min(settings.k(), sample.size() - 1);
        double[] shares = DistanceShares.measure(sample, scan, random.split());
        double[] reach = queries.isPresent()
                ? Coverage.ofQueries(queries.get(), table, whole, scan, k, random.split())
                : Coverage.ofRows(table, whole, scan, k, random.split());
        return new Diagnosis(
                table.size(),
                sample.size(),
                k,
                settings.metric().asked(),
                Contrasts.measure(sample, queries, random.split()),
                IntrinsicDimension.measure(sample.neighbors(), scan.varyingColumns().length),
                Spectrum.measure(sample, settings.seed(), settings.workers()),
                Hubness.measure(sample, k),
                IntStream.range(0, names.size())
                        .mapToObj(i ->
                                new ColumnProfile(names.get(i), scan.low()[i], scan.high()[i], shares[i], reach[i]))
                        .toList(),
                Copies.measure(scan, data == null ? null : data.targets()),
                queries.map(Vectors::size).orElse(0),
                queries.map(points -> Outsider.find(points, whole, sample, scan))
                        .orElse(List.of()),
                TreeVisits.measure(sample, k, threads, random.split()),
                Optional.ofNullable(data)
                        .map(known -> TreatmentTrials.run(
                                settings,
                                known,
                                table,
                                names,
                                Agreement.measure(sample, known.targets(), k, random.split()))));
    }
}
