package dev.kith.cli.diagnose;

import dev.kith.Metric;
import dev.kith.io.Column;
import dev.kith.io.Table;
import dev.kith.learn.curse.Curse;
import dev.kith.learn.diagnose.Diagnosis;
import dev.kith.learn.diagnose.Finding;
import dev.kith.learn.diagnose.Predictability;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The command to try after each finding. */
record NextSteps(Diagnosis diagnosis, SuggestedCommand call, Table table) {
    private static final int MAX_CURSE_ROWS = 2_000;

    SuggestedCommand after(Finding finding) {
        return switch (finding.kind()) {
            case VERDICT -> afterVerdict();
            case FAINT_COLUMNS -> call.with("--scale", "standard");
            case CONSTANT_COLUMNS, TARGET_COPY -> without(finding.columns());
            case ZERO_ROWS, DUPLICATES, CONFLICTS -> neighbors(1);
            case HUBS ->
                diagnosis.metric().equals(Metric.COSINE) ? neighbors(diagnosis.k()) : call.with("--metric", "cosine");
            case OUTSIDERS ->
                diagnosis.target().isPresent()
                        ? call.as("predict").onQueries()
                        : call.as("search").keeping("--queries").with("-k", 1);
            case SLOW_TREES ->
                call.as("compare")
                        .without(
                                "--scale",
                                "--target",
                                "--task",
                                "--row-weights",
                                "--group",
                                "--time",
                                "--exact-spellings");
            case UNPREDICTABLE, NO_TREATMENT -> call.as("evaluate");
            case TREATMENT -> treated(diagnosis.target().orElseThrow());
        };
    }

    private SuggestedCommand afterVerdict() {
        return switch (diagnosis.verdict()) {
            case LOPSIDED -> call.with("--scale", "standard");
            case MEANINGFUL, TOO_FEW_ROWS ->
                diagnosis.target().isPresent()
                        ? neighbors(diagnosis.k())
                        : neighbors(diagnosis.k()).keeping("--queries");
            case WEAK, NOISE ->
                SuggestedCommand.of("curse")
                        .with(
                                "--dimensions",
                                "1,2,5,"
                                        + Math.min(
                                                Curse.MAX_DIMENSIONS,
                                                diagnosis.columns().size()))
                        .with("--rows", Math.min(MAX_CURSE_ROWS, diagnosis.sampled()));
        };
    }

    /** Data with a target may hold categories and missing values, which only the commands that learn take. */
    private SuggestedCommand neighbors(int k) {
        return call.as(diagnosis.target().isPresent() ? "evaluate" : "search").with("-k", k);
    }

    /** Only what has a name of its own can be ignored, unlike a number within a vector or one category of a text. */
    private SuggestedCommand without(List<String> features) {
        Map<String, Long> counts =
                table.columns().stream().collect(Collectors.groupingBy(Column::name, Collectors.counting()));
        List<String> named = features.stream()
                .filter(name -> !name.isEmpty() && counts.getOrDefault(name, 0L) == 1)
                .toList();
        return named.isEmpty() ? neighbors(diagnosis.k()) : call.ignoring(named);
    }

    /** With every setting of the trial, so that it gives the same score where the trial took all rows. */
    private SuggestedCommand treated(Predictability target) {
        return neighbors(diagnosis.k())
                .with("--weights", "uniform")
                .with("--scale", target.scaling())
                .with("--treat", target.recommended().orElseThrow().treatment());
    }
}
