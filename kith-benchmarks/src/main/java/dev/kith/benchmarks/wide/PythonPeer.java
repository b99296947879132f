package dev.kith.benchmarks.wide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.kith.Vectors;
import dev.kith.benchmarks.frame.Command;
import dev.kith.benchmarks.frame.Figures;
import dev.kith.io.Npy;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** {@code peers/wide.py}, started on first use and kept for all cells, since its imports take longer than most. */
final class PythonPeer implements AutoCloseable {
    /** The names that begin its figures, of which a cell has those that could run. */
    static final List<String> NAMES = List.of("SciPy", "scikit-learn", "numpy");

    private final Path folder;
    private @Nullable Process process;

    PythonPeer(Path folder) {
        this.folder = folder;
    }

    Figures measure(Workload work) {
        Cell cell = work.cell;
        try {
            if (process == null) {
                process = Command.python("wide.py", folder).start();
            }
            write(work.rows, "rows.npy");
            write(work.queries, "queries.npy");
            String request =
                    "%s %s %d %s %d\n".formatted(cell.metric(), cell.ask(), cell.n(), work.radius, cell.threads());
            process.outputWriter(UTF_8).append(request.toLowerCase(Locale.ROOT)).flush();
            String reply = process.inputReader(UTF_8)
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .collect(joining("\n"));
            if (reply.isEmpty()) {
                throw new IllegalStateException("wide.py failed on " + cell);
            }
            return Figures.parse(reply);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The peers get floats in place of smaller numbers, since they would convert those in every call. */
    private void write(Vectors rows, String name) throws IOException {
        try (OutputStream file = Files.newOutputStream(folder.resolve(name))) {
            Npy.write(file, rows.toDense().to(rows.precision().widened()));
        }
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroy();
        }
    }
}
