package dev.kith.cli.learn;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Files for the tests, and the columns of results. */
public final class TableFiles {
    public static final Path WINE = Path.of("../examples/wine.csv");
    public static final Path QUADRANTS = Path.of("../kith-learn/src/test/resources/dev/kith/learn/quadrants.csv");
    public static final Path DIABETES = QUADRANTS.resolveSibling("diabetes.csv");

    private TableFiles() {}

    public static Path write(Path folder, String name, String... lines) throws IOException {
        return Files.write(folder.resolve(name), List.of(lines));
    }

    public static Path write(Path folder, String name, String header, int rows, IntFunction<String> line)
            throws IOException {
        return Files.write(
                folder.resolve(name),
                Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(line))
                        .toList());
    }

    /** The cells under a name in CSV without quotes. */
    public static List<String> column(List<String> lines, String name) {
        int position = List.of(lines.getFirst().split(",", -1)).indexOf(name);
        return lines.stream().skip(1).map(line -> line.split(",", -1)[position]).toList();
    }

    /** The arguments, and then the words of some options. */
    public static Object[] call(String options, Object... arguments) {
        return Stream.concat(Stream.of(arguments), Stream.of(options.split(" ", -1)))
                .toArray();
    }
}
