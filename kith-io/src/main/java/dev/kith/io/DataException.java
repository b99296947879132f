package dev.kith.io;

import dev.kith.io.internal.source.FormatException;
import dev.kith.io.note.Remedy;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A file that cannot be read or written as asked. The message is one sentence that names the place and the cause. */
public final class DataException extends RuntimeException {
    private final String problem;
    private final @Nullable Remedy remedy;

    /**
     * A problem in a file.
     *
     * @param place where it is, such as "wine.csv, line 3"
     * @param problem what is wrong there
     */
    public DataException(String place, String problem) {
        this(new FormatException(place, problem));
    }

    /**
     * A failure of the file system or of a format's library, in plain words.
     *
     * @param place the file
     * @param problem what could not be done
     * @param cause the failure
     */
    public DataException(String place, String problem, Exception cause) {
        this(new FormatException(place, problem, cause));
    }

    DataException(FormatException fault) {
        super(null, fault.getCause());
        problem = String.valueOf(fault.getMessage());
        remedy = fault.remedy();
    }

    /** Calls the readers or writers, and rethrows their faults as this type. */
    static <T> T translate(Supplier<T> call) {
        try {
            return call.get();
        } catch (FormatException e) {
            throw new DataException(e);
        }
    }

    /** The place and the cause, without the remedy. */
    public String problem() {
        return problem;
    }

    /** What would settle it, if an option can. */
    public Optional<Remedy> remedy() {
        return Optional.ofNullable(remedy);
    }

    @Override
    public String getMessage() {
        return remedy == null ? problem : problem + "; " + remedy.advice();
    }
}
