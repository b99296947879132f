package dev.kith.io.internal.source;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;

/** Calls a format's library, which may answer a damaged file with any exception. */
public final class LibraryCall {
    private LibraryCall() {}

    public static <T> T on(String file, Callable<T> library) {
        try {
            return library.call();
        } catch (FormatException | CancellationException e) {
            throw e;
        } catch (Exception e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
                if (cause instanceof Exception gap
                        && cause.getClass().getSimpleName().startsWith("Unsupported")) {
                    throw new FormatException(file, "the file uses a part of its format that Kith cannot read", gap);
                }
            }
            throw new FormatException(file, "cannot read the file, which may have been cut or damaged", e);
        } catch (UnsatisfiedLinkError _) {
            throw new FormatException(file, "the library for this file's compression does not run on this machine");
        }
    }
}
