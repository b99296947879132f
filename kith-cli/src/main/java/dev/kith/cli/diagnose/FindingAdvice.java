package dev.kith.cli.diagnose;

import dev.kith.cli.report.Page;
import dev.kith.cli.report.Page.Tone;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.diagnose.Diagnosis;
import dev.kith.learn.diagnose.Finding;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * A finding as the user gets it.
 *
 * @param evidence the finding's own, and the ids of the rows that it is about
 * @param command what to try next, ready for a POSIX shell
 */
record FindingAdvice(Finding finding, String evidence, String command, Tone tone) {
    static FindingAdvice of(
            Finding finding,
            Diagnosis diagnosis,
            SuggestedCommand next,
            IntFunction<String> rowName,
            IntFunction<String> queryName) {
        boolean queries = finding.kind() == Finding.Kind.OUTSIDERS;
        String ids = finding.rows().stream()
                .map((queries ? queryName : rowName)::apply)
                .collect(Collectors.joining(", "));
        String noun = finding.rows().size() == 1 ? (queries ? "query " : "row ") : (queries ? "queries " : "rows ");
        return new FindingAdvice(
                finding,
                finding.evidence() + (ids.isEmpty() ? "" : " See " + noun + ids + "."),
                next.toString(),
                tone(finding, diagnosis));
    }

    static ResultTable grid(List<FindingAdvice> advice) {
        ResultTable grid = new ResultTable("findings", "kind", "claim", "evidence", "command");
        for (FindingAdvice item : advice) {
            grid.row(name(item.finding.kind()), item.finding.claim(), item.evidence, item.command);
        }
        return grid;
    }

    /** A constant as programs read it, such as {@code too-few-rows}. */
    static String name(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    void addTo(Page page) {
        page.callout(tone, finding.claim(), evidence).code(command);
    }

    private static Tone tone(Finding finding, Diagnosis diagnosis) {
        return switch (finding.kind()) {
            case VERDICT ->
                switch (diagnosis.verdict()) {
                    case MEANINGFUL -> Tone.GOOD;
                    case WEAK, TOO_FEW_ROWS -> Tone.WARNING;
                    case NOISE, LOPSIDED -> Tone.BAD;
                };
            case TREATMENT, NO_TREATMENT -> Tone.GOOD;
            case CONSTANT_COLUMNS, SLOW_TREES -> Tone.NEUTRAL;
            case UNPREDICTABLE, TARGET_COPY -> Tone.BAD;
            default -> Tone.WARNING;
        };
    }
}
