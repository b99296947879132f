package dev.kith.cli.options;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** The threads, and the seed of every random choice. */
public final class WorkOptions {
    @Option(
            names = "--threads",
            paramLabel = "N",
            converter = Converters.Positive.class,
            description = "How many threads to use. The default is all cores. No result depends on it.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(names = "--seed", paramLabel = "N", description = "The seed of random choices. The default is 0.")
    private long seed;

    /** How many threads to use. */
    public int threads() {
        return threads;
    }

    /** The threads of a command, which may lack the option. */
    static int threadsOf(CommandSpec command) {
        OptionSpec option = command.findOption("--threads");
        return option == null ? Runtime.getRuntime().availableProcessors() : option.getValue();
    }

    /** The seed of every random choice. */
    public long seed() {
        return seed;
    }
}
