package dev.kith.cli.diagnose;

import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Numbers;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.options.Converters;
import dev.kith.cli.report.Page;
import dev.kith.cli.report.ResultTable;
import dev.kith.learn.curse.Curse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code kith curse}. */
@Command(
        name = "curse",
        description = "Show the curse of dimensionality in four experiments on generated points.",
        footer = {"  kith curse --report curse.html", "  kith curse --dimensions 2,10,50,384 --rows 5000 --seed 7"})
public final class CurseCommand implements Action {
    @Option(
            names = "--dimensions",
            split = ",",
            paramLabel = "D",
            defaultValue = "1,2,5,20,100,1000",
            converter = Converters.Positive.class,
            description = "The column counts to try. The default is ${DEFAULT-VALUE}.")
    private List<Integer> dimensions = new ArrayList<>();

    @Option(names = "--rows", paramLabel = "N", description = "The points in each experiment. The default is 1000.")
    private int rows = 1000;

    @Option(
            names = "-k",
            paramLabel = "N",
            description = "The neighbours that vote, and that a cube must hold. The default is 10.")
    private int k = 10;

    @Option(
            names = "--edge",
            paramLabel = "A",
            converter = Converters.Share.class,
            description = "The edge of the cube that must hold k points. The default is 0.1.")
    private double edge = 0.1;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of the points. The default is 0.")
    private long seed;

    @Mixin
    private Presentation presentation;

    @Override
    public void run(Console console) throws IOException {
        presentation.check(console);
        Curse curse;
        try {
            curse = new Curse(dimensions, rows, k, seed);
        } catch (IllegalArgumentException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
        String scope =
                "Four experiments on " + Numbers.count(rows, "generated point") + ", with the seed " + seed + ".";
        ResultTable summary = new ResultTable("summary", "figure", "value")
                .row("rows", rows)
                .row("k", k)
                .row("edge", edge);
        presentation.show(
                console,
                scope,
                summary,
                CurseSections.of(curse, edge),
                List.of(),
                () -> new Page("The curse of dimensionality", scope));
    }
}
