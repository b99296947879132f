package dev.kith.cli.frame;

import dev.kith.Progress;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Shows long work: as a bar that is redrawn on a terminal, and as an occasional line in a log. */
final class ProgressBar implements Progress {
    private static final int WIDTH = 30;
    private static final long FIRST_DRAW = TimeUnit.SECONDS.toNanos(1);
    private static final long REDRAW = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long LOG_LINE = TimeUnit.SECONDS.toNanos(10);

    private final PrintStream err;
    private final boolean terminal;
    private final LongSupplier clock;
    private long due;
    private int drawn;

    ProgressBar(PrintStream err, boolean terminal, LongSupplier clock) {
        this.err = err;
        this.terminal = terminal;
        this.clock = clock;
        this.due = clock.getAsLong() + (terminal ? FIRST_DRAW : LOG_LINE);
    }

    @Override
    public synchronized void report(String task, long done, long total) {
        long now = clock.getAsLong();
        if (done >= total) {
            clear();
        } else if (now - due >= 0) {
            due = now + (terminal ? REDRAW : LOG_LINE);
            draw(task, (double) done / total);
        }
    }

    synchronized void clear() {
        if (drawn > 0) {
            err.print("\r" + " ".repeat(drawn) + "\r");
            err.flush();
            drawn = 0;
        }
    }

    private void draw(String task, double share) {
        int filled = (int) (share * WIDTH);
        String line = task + " [" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] " + (int) (100 * share) + "%";
        if (terminal) {
            err.print("\r" + line + " ".repeat(Math.max(0, drawn - line.length())));
            err.flush();
            drawn = line.length();
        } else {
            err.println(line);
        }
    }
}
