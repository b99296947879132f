package dev.kith.learn.diagnose;

import dev.kith.Metric;
import dev.kith.Progress;
import dev.kith.Vectors;
import dev.kith.internal.exec.Workers;
import dev.kith.learn.Dataset;
import dev.kith.learn.Inputs;
import dev.kith.learn.Preprocessing;
import dev.kith.learn.Scaling;
import dev.kith.learn.internal.numeric.Arguments;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link Diagnosis}. The same data and settings give the same diagnosis on any number of threads. */
public final class DiagnosisBuilder {
    private MeasuredMetric metric = MeasuredMetric.of(Metric.EUCLIDEAN);
    private int k = 5;
    private @Nullable Scaling scaling;
    private int sample;
    private long seed;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Progress progress = Progress.NONE;
    private @Nullable List<String> names;

    DiagnosisBuilder() {}

    /** How distances are measured: by cosine, Gower or any Minkowski metric. The default is Euclidean. */
    public DiagnosisBuilder metric(Metric metric) {
        this.metric = MeasuredMetric.of(metric);
        return this;
    }

    /** The neighbours of a row. The default is 5. */
    public DiagnosisBuilder k(int k) {
        this.k = Arguments.atLeast(1, "k", k);
        return this;
    }

    /**
     * Scales the columns first. By default they are measured as they are, and treatments are tried after the better of
     * no scaling and standard scaling.
     */
    public DiagnosisBuilder scale(Scaling scaling) {
        this.scaling = scaling;
        return this;
    }

    /** The most rows to measure on. The default is from 2,000 to 20,000, fewer with more columns. */
    public DiagnosisBuilder sample(int rows) {
        this.sample = Arguments.atLeast(Verdict.MIN_ROWS, "the sample", rows);
        return this;
    }

    /** The names of the columns of plain rows. The default is their numbers from 0. A dataset brings its own. */
    public DiagnosisBuilder names(List<String> names) {
        this.names = List.copyOf(names);
        return this;
    }

    /** The seed of every random choice. The default is 0. */
    public DiagnosisBuilder seed(long seed) {
        this.seed = seed;
        return this;
    }

    /** The threads to use. The default is all cores. */
    public DiagnosisBuilder threads(int threads) {
        this.threads = Arguments.atLeast(1, "threads", threads);
        return this;
    }

    /** Who hears how the work is getting on. */
    public DiagnosisBuilder progress(Progress progress) {
        this.progress = progress;
        return this;
    }

    /** Diagnoses rows, of which no value may be missing. */
    public Diagnosis examine(Vectors rows) {
        return examine(rows, Optional.empty());
    }

    /** Diagnoses rows, and the queries that will be asked of them. */
    public Diagnosis examine(Vectors rows, Vectors queries) {
        return examine(rows, Optional.of(queries));
    }

    /** Diagnoses a mixed table without a target, after imputing and encoding it as a model would. */
    public Diagnosis examine(Inputs rows) {
        return examine(rows, Optional.empty(), null);
    }

    /** Diagnoses a mixed table, and the queries that will be asked of it. */
    public Diagnosis examine(Inputs rows, Inputs queries) {
        return examine(rows, Optional.of(queries), null);
    }

    /** Diagnoses rows with a target, after imputing and encoding them as a model would, and tries the treatments. */
    public Diagnosis examine(Dataset data) {
        return examine(data, Optional.empty());
    }

    /** Diagnoses rows with a target, and the new rows that will be predicted from them. */
    public Diagnosis examine(Dataset data, Inputs queries) {
        return examine(data, Optional.of(queries));
    }

    private Diagnosis examine(Vectors rows, Optional<Vectors> queries) {
        if (rows.size() == 0) {
            throw new IllegalArgumentException("there are no rows to diagnose");
        }
        DiagnosisSettings settings = settings();
        Inputs inputs = names == null ? Inputs.of(rows) : Inputs.of(rows, names);
        if (metric.asked().isGower()) {
            return examine(inputs, queries.map(Inputs::of), null);
        }
        queries.ifPresent(given -> settings.checkQueries(given, rows));
        if (scaling == null || scaling == Scaling.NONE) {
            return Measurements.run(settings, rows, inputs.numberNames(), queries, null);
        }
        settings.checkRows(rows);
        Preprocessing scaler = Preprocessing.fit(inputs, scaling);
        return Measurements.run(
                settings,
                scaler.apply(inputs),
                scaler.names(),
                queries.map(Inputs::of).map(scaler::apply),
                null);
    }

    private Diagnosis examine(Dataset data, Optional<Inputs> queries) {
        TreatmentTrials.check(data);
        return examine(data.inputs(), queries, data);
    }

    private Diagnosis examine(Inputs rows, Optional<Inputs> queries, @Nullable Dataset data) {
        Scaling applied = scaling == null ? Scaling.NONE : scaling;
        Preprocessing encoder = metric.asked().isGower()
                ? MeasuredMetric.gowerEncoding(rows)
                : data == null ? Preprocessing.fit(rows, applied) : Preprocessing.fit(data, applied);
        return Measurements.run(settings(), encoder.apply(rows), encoder.names(), queries.map(encoder::apply), data);
    }

    private DiagnosisSettings settings() {
        return new DiagnosisSettings(
                metric, k, Optional.ofNullable(scaling), sample, seed, new Workers(threads, progress::report));
    }
}
