package dev.kith.cli.frame;

import dev.kith.io.DataException;
import dev.kith.io.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns whatever ended a command into one sentence and an exit status. */
public final class Failure {
    private static final int BAD_DATA = 1;
    private static final int WRONG_CALL = 2;

    private Failure() {}

    /** Tells the user what went wrong, and returns the exit status. */
    public static int report(Throwable failure, Console console) {
        Throwable cause = failure instanceof UncheckedIOException unchecked ? unchecked.getCause() : failure;
        if (cause instanceof Output.ClosedPipeException) {
            console.finish();
            return 0;
        }
        console.note("kith: " + sentence(cause == null ? failure : cause));
        return cause instanceof UsageException || cause instanceof ParameterException ? WRONG_CALL : BAD_DATA;
    }

    private static String sentence(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure) {
            case ParameterException e -> wrongCall(e);
            case NoSuchFileException e -> e.getFile() + ": there is no such file or folder";
            case AccessDeniedException e -> e.getFile() + ": permission denied";
            case DataException e -> RemedyOptions.message(e);
            case OutOfMemoryError _ -> outOfMemory(message);
            case UsageException _, IOException _, IllegalArgumentException _, UnsupportedOperationException _ ->
                message;
            default -> internalFault(failure);
        };
    }

    /** Names the innermost line of Kith's that was running, which a bug report needs. */
    private static String internalFault(Throwable failure) {
        String place = Stream.of(failure.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.kith."))
                .findFirst()
                .map(frame -> " at " + frame.getFileName() + ":" + frame.getLineNumber())
                .orElse("");
        return "an internal fault" + place + " (" + failure + "); please report it";
    }

    private static String wrongCall(ParameterException failure) {
        String help = "see " + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help";
        if (failure instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            List<String> similar = unmatched.getSuggestions();
            return "'" + unmatched.getUnmatched().getFirst() + "' was not expected; "
                    + (similar.isEmpty() ? help : "did you mean " + String.join(" or ", similar) + "?");
        }
        return failure.getMessage() + "; " + help;
    }

    private static String outOfMemory(String message) {
        if (message.contains("direct buffer") || message.contains("Unable to allocate")) {
            return "out of memory for the rows; use a .npy file of floats, which is mapped rather than loaded, "
                    + "and --method pq, or a machine with more memory";
        }
        long megabytes = Runtime.getRuntime().maxMemory() >> 20;
        return "out of memory with a heap of " + megabytes + " MB; give Kith more, as in KITH_JAVA_OPTS=-Xmx"
                + Math.ceilDiv(2 * megabytes, 1024) + "g";
    }
}
