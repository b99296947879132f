package dev.kith.benchmarks.storage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Tells how much of each slow write was not its log's flush, whose times Flight Recorder gives. */
final class FlushTimes implements AutoCloseable {
    private static final Duration SLOW = Duration.ofMillis(2);

    private final Recording recording = new Recording();
    private final List<Write> slowWrites = new ArrayList<>();

    private record Write(Instant start, Duration duration) {
        boolean includes(RecordedEvent flush) {
            Instant middle = flush.getStartTime().plus(flush.getDuration().dividedBy(2));
            return middle.isAfter(start) && middle.isBefore(start.plus(duration));
        }
    }

    FlushTimes() {
        recording.enable("jdk.FileForce").withThreshold(SLOW).withoutStackTrace();
        recording.start();
    }

    void note(Instant start, Duration duration) {
        if (duration.compareTo(SLOW) > 0) {
            slowWrites.add(new Write(start, duration));
        }
    }

    Duration longestBeyondFlush() throws IOException {
        Path file = Files.createTempFile("flushes", ".jfr");
        try {
            recording.dump(file);
            List<RecordedEvent> flushes = RecordingFile.readAllEvents(file).stream()
                    .filter(flush -> String.valueOf(flush.getString("path")).contains(".wal")
                            && flush.getThread().getJavaThreadId()
                                    == Thread.currentThread().threadId())
                    .toList();
            return slowWrites.stream()
                    .map(write -> flushes.stream()
                            .filter(write::includes)
                            .map(RecordedEvent::getDuration)
                            .reduce(write.duration, Duration::minus))
                    .max(Comparator.naturalOrder())
                    .orElse(SLOW);
        } finally {
            Files.delete(file);
        }
    }

    @Override
    public void close() {
        recording.close();
    }
}
