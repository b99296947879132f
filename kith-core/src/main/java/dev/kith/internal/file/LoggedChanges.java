package dev.kith.internal.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The logs that hold what a store's file lacks. They stay open, so a writer may rename or delete them meanwhile. */
public final class LoggedChanges implements AutoCloseable {
    private final List<LogFile> logs;

    private LoggedChanges(List<LogFile> logs) {
        this.logs = logs;
    }

    /**
     * Opens the log that a file names, and its successor. The result is null if either is missing or damaged, or has
     * just been replaced by a writer.
     */
    public static @Nullable LoggedChanges open(Path store, long id) throws IOException {
        Path real = store.toRealPath();
        List<LogFile> opened = new ArrayList<>();
        List<LogFile> needed = new ArrayList<>();
        try {
            // The successor comes first, so that its promotion cannot hide it.
            boolean hasSuccessor = Files.exists(LogFile.next(real));
            for (Path path : List.of(LogFile.next(real), LogFile.current(real))) {
                LogFile log = LogFile.open(path);
                if (log != null) {
                    opened.add(log);
                } else if (hasSuccessor && opened.isEmpty()) {
                    return null;
                }
            }
            opened.stream().filter(log -> log.id() == id).findFirst().ifPresent(needed::add);
            if (needed.isEmpty()) {
                return null;
            }
            opened.stream().filter(log -> log.previous() == id).findFirst().ifPresent(needed::add);
            return new LoggedChanges(needed);
        } finally {
            opened.removeAll(needed);
            new LoggedChanges(opened).close();
        }
    }

    /** The error for a file whose log cannot be opened. */
    public static IOException missing(Path store) throws IOException {
        return new IOException(store + " is a store that was not closed, and its latest changes are in "
                + LogFile.current(store.toRealPath()) + ", which is missing or damaged");
    }

    /** Hands over the payload of each whole frame, in order. */
    public void replay(Consumer<byte[]> payloads) throws IOException {
        // Once the successor has a frame, the first log is final. So the successor is measured first.
        long lastSize = logs.getLast().channel().size();
        if (logs.size() > 1) {
            LogFile first = logs.getFirst();
            if (!first.replay(first.channel().size(), payloads) && lastSize > LogFile.HEADER_BYTES) {
                throw Container.damaged(first.path().toString(), "its last change does not match its checksum");
            }
        }
        var _ = logs.getLast().replay(lastSize, payloads);
    }

    @Override
    public void close() throws IOException {
        for (LogFile log : logs) {
            log.close();
        }
    }
}
