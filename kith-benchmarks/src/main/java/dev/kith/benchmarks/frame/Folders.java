package dev.kith.benchmarks.frame;

import java.nio.file.Path;
import java.util.Objects;

/** Where things are, as {@code kith-benchmarks/run} passes it on. */
public final class Folders {
    /** The root of the repository. */
    public static final Path PROJECT = fromEnvironment("KITH_PROJECT");

    /** The data sets. */
    public static final Path DATA = fromEnvironment("KNN_DATA");

    /** The installed peers, with their saved indexes and last figures. */
    public static final Path PEERS = DATA.resolve(".peers");

    private Folders() {}

    private static Path fromEnvironment(String name) {
        return Path.of(Objects.requireNonNull(System.getenv(name), "start benchmarks with kith-benchmarks/run"));
    }
}
