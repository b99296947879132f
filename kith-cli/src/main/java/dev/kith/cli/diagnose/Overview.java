package dev.kith.cli.diagnose;

import static dev.kith.cli.report.ResultTable.Cell.fixed;

import dev.kith.Metric;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.diagnose.Diagnosis;
import java.util.Locale;

/** What was examined, and the headline figures. */
record Overview(Diagnosis diagnosis, String file) {
    String scope() {
        String sample = diagnosis.sampled() == diagnosis.rows()
                ? ""
                : " among " + Numbers.grouped(diagnosis.sampled()) + " distinct rows";
        String cosine = diagnosis.metric().equals(Metric.COSINE)
                ? " Distances are given as those between rows of length 1."
                : "";
        return file + " has " + Numbers.count(diagnosis.rows(), "row") + " in "
                + Numbers.count(diagnosis.columns().size(), "column") + ". Neighbours are the " + diagnosis.k()
                + " nearest" + sample + ", by the " + diagnosis.metric() + " metric." + cosine;
    }

    ResultTable grid() {
        return new ResultTable("summary", "figure", "value")
                .row("verdict", FindingAdvice.name(diagnosis.verdict()))
                .row("rows", diagnosis.rows())
                .row("sampled rows", diagnosis.sampled())
                .row("k", diagnosis.k())
                .row("metric", diagnosis.metric());
    }

    Page page() {
        return new Page("Do the neighbours mean anything?", scope())
                .figures(
                        "columns", Numbers.grouped(diagnosis.columns().size()),
                        "intrinsic dimension",
                                fixed(diagnosis.dimension().maximumLikelihood(), 1)
                                        .text(),
                        "nearest / typical distance",
                                Numbers.rounded(
                                        diagnosis.contrasts().rows().median().nearness(), 2),
                        "skewness of hubs",
                                String.format(
                                        Locale.ROOT, "%.2f", diagnosis.hubness().skewness()));
    }
}
