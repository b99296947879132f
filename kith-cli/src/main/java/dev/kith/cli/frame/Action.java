package dev.kith.cli.frame;

import java.io.IOException;

/**
 * A subcommand. Its class carries picocli's annotations, with examples as the {@code footer}.
 *
 * <p>It fails by throwing: a {@link UsageException} for a wrong call, and an {@link IOException} or an
 * {@link IllegalArgumentException} for bad data. The message is all that the user sees.
 */
public interface Action {
    /** Does the work, once the arguments have been parsed into this object. */
    void run(Console console) throws IOException;
}
