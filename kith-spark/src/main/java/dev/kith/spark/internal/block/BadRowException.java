package dev.kith.spark.internal.block;

import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A row that cannot be searched. */
final class BadRowException extends IllegalArgumentException {
    BadRowException(String message) {
        super(message);
    }

    /** Runs a Spark job, and lets a bad row surface as itself and not as the cause of a failed stage. */
    static <T> T surface(Supplier<T> job) {
        try {
            return job.get();
        } catch (Exception e) {
            BadRowException bad = ExceptionUtils.throwableOfType(e, BadRowException.class);
            if (bad != null) {
                throw bad;
            }
            throw e;
        }
    }
}
