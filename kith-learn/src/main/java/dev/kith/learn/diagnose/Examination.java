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
final class Examination {
    private Examination() {}

    /** The table and the queries are ready to be searched. The dataset, if any, has the table's rows. */
    static Diagnosis run(
            Plan plan, Vectors table, List<String> names, Optional<Vectors> given, @Nullable Dataset data) {
        Optional<Vectors> queries = given.filter(points -> points.size() > 0);
        int threads = plan.workers().threads();
        SplittableRandom random = new SplittableRandom(plan.seed());
        Index whole = plan.index(table, Coverage.affordable(table));
        Census census = Census.of(table, plan.workers());
        Sample sample = Sample.draw(table, census, plan, random.split());
        int k = Math.min(plan.k(), sample.size() - 1);
        double[] shares = DistanceShares.measure(sample, census, random.split());
        double[] reach = queries.isPresent()
                ? Coverage.ofQueries(queries.get(), table, whole, census, k, random.split())
                : Coverage.ofRows(table, whole, census, k, random.split());
        return new Diagnosis(
                table.size(),
                sample.size(),
                k,
                plan.geometry().asked(),
                Contrasts.measure(sample, queries, random.split()),
                IntrinsicDimension.measure(sample.neighbors(), census.varyingColumns().length),
                Spectrum.measure(sample, plan.seed(), plan.workers()),
                Hubness.measure(sample, k),
                IntStream.range(0, names.size())
                        .mapToObj(i ->
                                new ColumnProfile(names.get(i), census.low()[i], census.high()[i], shares[i], reach[i]))
                        .toList(),
                Copies.measure(census, data == null ? null : data.targets()),
                queries.map(Vectors::size).orElse(0),
                queries.map(points -> Outsider.find(points, whole, sample, census))
                        .orElse(List.of()),
                TreeVisits.measure(sample, k, threads, random.split()),
                Optional.ofNullable(data)
                        .map(known -> Trials.run(
                                plan,
                                known,
                                table,
                                names,
                                Agreement.measure(sample, known.targets(), k, random.split()))));
    }
}
