package dev.kith.benchmarks.approximate;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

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
import java.util.List;
import java.util.stream.Stream;

/** hnswlib, through {@code peers/hnswlib.cpp}. The loops over rows and queries are native too. */
final class Hnswlib implements Library {
    private final Arena arena = Arena.ofAuto();

    @Override
    public double build(Vectors rows, Path folder) {
        MemorySegment graph = call("graph_create", rows.dimensions(), rows.size());
        double seconds = add(graph, rows, CORES);
        call("graph_save", graph, file(folder));
        return seconds;
    }

    @Override
    public List<Variant> open(DataSet set, Path folder) {
        MemorySegment graph = read(set, folder, 0);
        return List.of(new Variant("hnswlib", (queries, effort) -> {
            MemorySegment ids = Arena.ofAuto().allocate(JAVA_INT, (long) queries * Contender.K);
            call("graph_search", graph, set.queries().segment(), queries, Contender.K, effort, ids);
            return ids.toArray(JAVA_INT);
        }));
    }

    /** Rows a second, as the checked queries are added to the saved graph one by one on one thread. */
    double insertRate(DataSet set, Path folder) {
        Vectors rows = set.checkedQueries();
        return rows.size() / add(read(set, folder, rows.size()), rows, 1);
    }

    private MemorySegment read(DataSet set, Path folder, int room) {
        return call(
                "graph_open", file(folder), set.base().dimensions(), set.base().size() + room);
    }

    private static double add(MemorySegment graph, Vectors rows, int threads) {
        return Timed.once(() -> call("graph_add", graph, rows.segment(), rows.size(), threads))
                .seconds();
    }

    private MemorySegment file(Path folder) {
        return arena.allocateFrom(folder.resolve("graph").toString());
    }

    /** Every function takes ints and pointers, and returns the graph. */
    @SuppressWarnings("restricted") // Calling native code is the purpose.
    private static MemorySegment call(String function, Object... arguments) {
        MemoryLayout[] types = Stream.of(arguments)
                .map(argument -> argument instanceof Integer ? JAVA_INT : ADDRESS)
                .toArray(MemoryLayout[]::new);
        SymbolLookup library = SymbolLookup.libraryLookup(Folders.PEERS.resolve("libhnswlib.so"), Arena.global());
        try {
            return (MemorySegment) Linker.nativeLinker()
                    .downcallHandle(library.findOrThrow(function), FunctionDescriptor.of(ADDRESS, types))
                    .invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException(function + " failed", e);
        }
    }
}
