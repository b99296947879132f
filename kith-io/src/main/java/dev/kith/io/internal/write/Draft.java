package dev.kith.io.internal.write;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** A hidden file that is to take another's place. It is deleted if the JVM is stopped first. */
public final class Draft {
    private final Path target;
    private final Path hidden;
    private final FileChannel channel;
    private final Thread cleanUp;

    /** Starts a draft of a file or, if that is a link, of the file that it points to. */
    public Draft(Path file) throws IOException {
        boolean replacing = Files.exists(file);
        target = replacing ? file.toRealPath() : file.toAbsolutePath();
        if (replacing && !Files.isWritable(target)) {
            throw new AccessDeniedException(file.toString());
        }
        hidden = target.resolveSibling(
                ".kith-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp");
        channel = FileChannel.open(hidden, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        cleanUp = new Thread(hidden.toFile()::delete);
        Runtime.getRuntime().addShutdownHook(cleanUp);
        PosixFileAttributeView attributes = Files.getFileAttributeView(hidden, PosixFileAttributeView.class);
        if (replacing && attributes != null) {
            attributes.setPermissions(Files.getPosixFilePermissions(target));
        }
    }

    public OutputStream stream() {
        return Channels.newOutputStream(channel);
    }

    public void publish() throws IOException {
        channel.force(false);
        channel.close();
        Files.move(hidden, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Deletes the draft, unless it has been published. */
    public void discard() throws IOException {
        Files.deleteIfExists(hidden);
        try {
            Runtime.getRuntime().removeShutdownHook(cleanUp);
        } catch (IllegalStateException _) {
            // The JVM is already stopping.
        }
    }
}
