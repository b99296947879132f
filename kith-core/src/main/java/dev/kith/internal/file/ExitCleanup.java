package dev.kith.internal.file;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Deletes the hidden files of writes that the JVM's exit cuts short, as Ctrl-C does. They go only after all shutdown
 * hooks have ended, so a save that a hook makes or waits for is not disturbed.
 */
final class ExitCleanup {
    private static final Set<Path> FILES = new HashSet<>();

    /** Registered only while there are files, so that it never keeps a class loader alive. */
    private static @Nullable Thread hook;

    private ExitCleanup() {}

    static synchronized void add(Path file) {
        if (file.getFileSystem().equals(FileSystems.getDefault()) && FILES.add(file) && hook == null) {
            hook = Thread.ofPlatform().inheritInheritableThreadLocals(false).unstarted(ExitCleanup::deleteAll);
            try {
                Runtime.getRuntime().addShutdownHook(hook);
            } catch (IllegalStateException _) {
                // The JVM is already stopping.
            }
        }
    }

    static synchronized void remove(Path file) {
        if (FILES.remove(file) && FILES.isEmpty() && hook != null) {
            try {
                Runtime.getRuntime().removeShutdownHook(hook);
                hook = null;
            } catch (IllegalStateException _) {
                // The JVM is already stopping.
            }
        }
    }

    private static synchronized void deleteAll() {
        FILES.forEach(file -> file.toFile().deleteOnExit());
    }
}
