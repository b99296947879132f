package dev.kith.cli.frame;

/** A wrong call, such as two options that exclude each other. */
public final class UsageException extends RuntimeException {
    public UsageException(String message) {
        super(message);
    }

    /** Refuses the call unless the condition holds. */
    public static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new UsageException(otherwise);
        }
    }
}
