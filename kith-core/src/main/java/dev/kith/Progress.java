package dev.kith;

/**
 * Hears how long work is getting on. It is called on the thread that started the work. To stop the work, interrupt
 * that thread: the call then ends with a {@link java.util.concurrent.CancellationException}.
 */
@FunctionalInterface
public interface Progress {
    /** Ignores all reports. */
    Progress NONE = (_, _, _) -> {};

    /** Reports that {@code done} of {@code total} steps of a task, such as "searching", are finished. */
    void report(String task, long done, long total);
}
