package dev.kith.benchmarks.approximate;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.kith.Metric;
import dev.kith.Vectors;
import dev.kith.benchmarks.frame.DataSet;
import dev.kith.benchmarks.frame.Folders;
import dev.kith.benchmarks.frame.Timed;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A native peer behind {@code peers/peer.h}. The loops over rows and queries are native too. */
record NativeLibrary(String name, Path file) implements Library {
    static NativeLibrary of(String name) {
        return new NativeLibrary(name, Folders.PEERS.resolve("lib" + name.toLowerCase(Locale.ROOT) + ".so"));
    }

    @Override
    public double build(DataSet set, Path folder) {
        Vectors rows = set.base();
        double seconds = Double.NaN;
        for (int build = number("peer_builds") - 1; build >= 0; build--) {
            Object[] arguments = {
                index(folder, build), build, rows.segment(), rows.size(), rows.dimensions(), isDot(set), CORES
            };
            Timed<Integer> timed = Timed.once(() -> number("peer_build", arguments));
            seconds = timed.result() == 0 ? Double.NaN : timed.seconds();
        }
        return seconds;
    }

    @Override
    public List<Variant> open(DataSet set, Path folder) {
        List<Variant> variants = new ArrayList<>();
        for (int build = 0; build < number("peer_builds"); build++) {
            Object peer = open(set, folder, build, 0);
            for (int search = 0; search < number("peer_searches"); search++) {
                variants.add(new Variant(name, contender(peer, search, set.queries())));
            }
        }
        return variants;
    }

    /** Rows a second, as the checked queries are added to the saved index one by one on one thread. */
    double insertRate(DataSet set, Path folder) {
        Vectors rows = set.checkedQueries();
        Object peer = open(set, folder, 0, rows.size());
        return Timed.once(() -> number("peer_add", peer, rows.segment(), rows.size()))
                .perSecond(rows.size());
    }

    private Contender contender(Object peer, int search, Vectors queries) {
        return new Contender() {
            @Override
            public int[] search(int count, int k, int effort) {
                return search(count, k, effort, 0);
            }

            @Override
            public int[] searchBatch(int count, int k, int effort) {
                return search(count, k, effort, 1);
            }

            private int[] search(int count, int k, int effort, int isBatch) {
                MemorySegment ids = Arena.ofAuto().allocate(JAVA_INT, (long) count * k);
                number("peer_search", peer, search, queries.segment(), count, k, effort, isBatch, ids);
                return ids.toArray(JAVA_INT);
            }
        };
    }

    private Object open(DataSet set, Path folder, int build, int room) {
        Vectors rows = set.base();
        return call(
                ADDRESS,
                "peer_open",
                index(folder, build),
                rows.segment(),
                rows.size() + room,
                rows.dimensions(),
                isDot(set));
    }

    private static int isDot(DataSet set) {
        return set.metric().equals(Metric.DOT) ? 1 : 0;
    }

    private static MemorySegment index(Path folder, int build) {
        return Arena.ofAuto().allocateFrom(folder.resolve("index-" + build).toString());
    }

    private int number(String function, Object... arguments) {
        return (Integer) call(JAVA_INT, function, arguments);
    }

    /** Every function takes ints and pointers. */
    @SuppressWarnings("restricted") // Calling native code is the purpose.
    private Object call(MemoryLayout result, String function, Object... arguments) {
        MemoryLayout[] types = Stream.of(arguments)
                .map(argument -> argument instanceof Integer ? JAVA_INT : ADDRESS)
                .toArray(MemoryLayout[]::new);
        SymbolLookup library = SymbolLookup.libraryLookup(file, Arena.global());
        try {
            return Linker.nativeLinker()
                    .downcallHandle(library.findOrThrow(function), FunctionDescriptor.of(result, types))
                    .invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException(function + " failed", e);
        }
    }
}
