package dev.kith.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the distribution's completion script for bash and zsh. The build runs it. */
public final class Completion {
    private Completion() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        Files.writeString(folder.resolve("kith.bash"), AutoComplete.bash("kith", Main.commandLine(null)));
    }
}
