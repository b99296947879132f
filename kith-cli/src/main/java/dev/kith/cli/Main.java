package dev.kith.cli;

import dev.kith.cli.clean.ImputeCommand;
import dev.kith.cli.clean.OutliersCommand;
import dev.kith.cli.compare.CompareCommand;
import dev.kith.cli.diagnose.CurseCommand;
import dev.kith.cli.diagnose.DiagnoseCommand;
import dev.kith.cli.frame.Action;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.Failure;
import dev.kith.cli.frame.HeapPacer;
import dev.kith.cli.frame.UsageException;
import dev.kith.cli.learn.EvaluateCommand;
import dev.kith.cli.learn.PredictCommand;
import dev.kith.cli.learn.TrainCommand;
import dev.kith.cli.options.Converters;
import dev.kith.cli.options.KernelChoice;
import dev.kith.cli.options.OutputOptions;
import dev.kith.cli.search.AddCommand;
import dev.kith.cli.search.IndexCommand;
import dev.kith.cli.search.InfoCommand;
import dev.kith.cli.search.RemoveCommand;
import dev.kith.cli.search.SearchCommand;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The {@code kith} command. */
@Command(
        name = "kith",
        description = "Finds nearest neighbours, and predicts from them.",
        synopsisSubcommandLabel = "COMMAND",
        commandListHeading = "%nCommands:%n",
        footer = {
            "  kith search cities.csv --point 48.86,2.35 --metric haversine --show name",
            "  kith predict wine.csv new.csv --target cultivar",
            "  kith index embeddings.npy -o embeddings.kith --metric cosine --recall 0.95",
            "  kith search --help"
        })
public final class Main {
    /** The subcommands, in the order of the help. */
    private static final List<Class<? extends Action>> COMMANDS = List.of(
            SearchCommand.class,
            PredictCommand.class,
            EvaluateCommand.class,
            TrainCommand.class,
            OutliersCommand.class,
            ImputeCommand.class,
            CompareCommand.class,
            IndexCommand.class,
            AddCommand.class,
            RemoveCommand.class,
            InfoCommand.class,
            DiagnoseCommand.class,
            CurseCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    static {
        // Looking for Groovy opens every jar, and no option is of these types.
        System.setProperty("picocli.disable.closures", "true");
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    }

    private Main() {}

    public static void main(String[] arguments) {
        HeapPacer.start();
        int status = run(Console.system(), arguments);
        // An exit looks for a logger in every jar, which a return does not.
        if (status != 0) {
            System.exit(status);
        }
    }

    /** Runs one command line, and returns its exit status. */
    public static int run(Console console, String... arguments) {
        try {
            execute(commandLine(arguments.length == 0 ? null : arguments[0]).parseArgs(arguments), console);
            console.finish();
            return 0;
        } catch (IOException | RuntimeException | OutOfMemoryError | InternalError e) {
            return Failure.report(e, console);
        }
    }

    /** The parser. Reading a subcommand's annotations takes time, so the others are left out when one is called. */
    public static CommandLine commandLine(@Nullable String called) {
        List<Class<? extends Action>> named = COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(called))
                .limit(1)
                .toList();
        CommandLine kith = new CommandLine(new Main());
        layOutHelp(kith);
        for (Class<?> command : named.isEmpty() ? COMMANDS : named) {
            kith.addSubcommand(layOutHelp(new CommandLine(command)));
        }
        return Converters.register(kith)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }

    private static CommandLine layOutHelp(CommandLine command) {
        command.getCommandSpec()
                .usageMessage()
                .width(100)
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .footerHeading("%nExamples:%n");
        return command;
    }

    private static void execute(ParseResult parsed, Console console) throws IOException {
        CommandLine called = parsed.asCommandLineList().getLast();
        if (parsed.isVersionHelpRequested()) {
            String version = Main.class.getPackage().getImplementationVersion();
            console.print("kith " + Objects.requireNonNullElse(version, "(not packaged)") + "\n");
        } else if (parsed.isUsageHelpRequested() || called.isUsageHelpRequested()) {
            console.print(called.getUsageMessage(CommandLine.Help.Ansi.OFF));
        } else if (called.getCommand() instanceof Action action) {
            OutputOptions.checkDistinct(called.getParseResult());
            new KernelChoice(called.getParseResult()).apply();
            action.run(console);
        } else {
            throw new UsageException("name a command, such as search; kith --help lists them");
        }
    }
}
