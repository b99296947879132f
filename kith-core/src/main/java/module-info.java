import org.jspecify.annotations.NullMarked;

/** Nearest-neighbour search. Start at {@link dev.kith.Index}. */
@NullMarked
module dev.kith {
    requires static jdk.incubator.vector;
    requires static transitive org.jspecify;

    exports dev.kith;
    exports dev.kith.search to
            dev.kith.io,
            dev.kith.learn;
    exports dev.kith.kernel to
            dev.kith.learn;
    exports dev.kith.quantize to
            dev.kith.learn;
    exports dev.kith.store to
            dev.kith.learn;
}
