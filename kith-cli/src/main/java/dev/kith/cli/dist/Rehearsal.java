package dev.kith.cli.dist;

import dev.kith.cli.Main;
import dev.kith.cli.frame.Console;
import dev.kith.cli.frame.HeapPacer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/**
 * Runs everyday commands once, so that the JVM can record the classes that they load. The launcher starts later runs
 * from that record. It runs in an empty folder, and takes the folder of the examples as its argument.
 */
public final class Rehearsal {
    private static final String SCRIPT = """
            --version
            --help
            search --help
            search wine.csv
            search wine.csv --queries wine.csv -k 3 --scale standard --where cultivar=A --format json -o near.json
            search wine.csv --radius 30 --metric manhattan --format table
            search cities.csv --point 48.86,2.35 --metric haversine -k 5 --show name --format table
            search wine.csv -k 20 -o rows.npy
            search rows.npy --queries rows.npy -k 1 --metric cosine
            search rows.npy --point 1,2,3,4 --method kd-tree
            search cities.csv --metric haversine
            outliers wine.csv --top 5
            search wine.csv --metric gower
            impute wine.csv
            index cities.csv -o cities.kith --metric haversine
            add cities.kith cities.csv
            remove cities.kith 1
            info cities.kith
            search cities.kith --point 48.86,2.35 --show name --where country=FR
            index rows.npy -o rows.kith --method ivf --recall 0.9
            search rows.kith --point 1,2,3,4
            evaluate wine.csv --target cultivar --format table
            train wine.csv --target cultivar -o wine.kith
            predict wine.kith wine.csv
            train wine.csv --target alcohol -o alcohol.kith
            outliers large.csv --top 5
            predict large.csv large.csv --target label -k 5 --sample 500
            """;

    private static final int LARGE_ROWS = 3000;
    private static final int LARGE_COLUMNS = 50;

    private Rehearsal() {}

    public static void main(String[] arguments) throws IOException {
        for (String example : new String[] {"wine.csv", "cities.csv"}) {
            Files.copy(Path.of(arguments[0], example), Path.of(example));
        }
        Files.writeString(Path.of("large.csv"), largeTable());
        HeapPacer.start();
        Console.system().finish();
        for (String line : SCRIPT.lines().toList()) {
            Console console = new Console(
                    InputStream.nullInputStream(), OutputStream.nullOutputStream(), false, System.err, false);
            if (Main.run(console, line.split(" ", -1)) != 0) {
                throw new IllegalStateException("the rehearsal failed at: " + line);
            }
        }
    }

    /** A file that is read on several threads, and searched by matrix products. */
    private static String largeTable() {
        Random random = new Random(0);
        StringBuilder text = new StringBuilder("label");
        for (int column = 0; column < LARGE_COLUMNS; column++) {
            text.append(",x").append(column);
        }
        for (int row = 0; row < LARGE_ROWS; row++) {
            text.append(random.nextBoolean() ? "\nyes" : "\nno");
            random.doubles(LARGE_COLUMNS).forEach(value -> text.append(',').append(value));
        }
        return text.toString();
    }
}
