import org.jspecify.annotations.NullMarked;

/** Nearest-neighbour search. Start at {@link dev.kith.Index}. */
@NullMarked
module dev.kith {
    requires static jdk.incubator.vector;
    requires static jdk.management;
    requires static transitive org.jspecify;

    exports dev.kith;
    exports dev.kith.internal.exec to
            dev.kith.io,
            dev.kith.learn;
    exports dev.kith.internal.file to
            dev.kith.io;
    exports dev.kith.internal.kernel to
            dev.kith.learn;
    exports dev.kith.internal.linalg to
            dev.kith.learn;
    exports dev.kith.internal.plan to
            dev.kith.learn;
    exports dev.kith.internal.store to
            dev.kith.learn;
    exports dev.kith.internal.tree to
            dev.kith.learn;
}
