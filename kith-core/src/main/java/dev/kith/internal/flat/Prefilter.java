package dev.kith.internal.flat;

import dev.kith.internal.collect.Collector;
import dev.kith.internal.store.Sections;
import java.util.function.Supplier;

/** A second form of the rows, in which a scan rules out most of a block without computing true distances. */
interface Prefilter {
    /** The positions of a block, unless {@link #blockSize} says otherwise. */
    int BLOCK = 512;

    default int blockSize() {
        return BLOCK;
    }

    /** The row at a position. */
    int row(int position);

    /** Makes the matchers of one thread, which may share scratch space. */
    Supplier<Matcher> matchers();

    void save(Sections sections);

    /** The test of one query. */
    interface Matcher {
        void bind(double[] query);

        /** A block that is likely to hold neighbours, and so to give a tight bound at once; or -1. */
        default int firstBlock(int blocks) {
            return -1;
        }

        /**
         * Writes a bit for each position of a block, which is 0 only if the collector would not keep that row.
         *
         * @return false, without writing them, if all would be 0
         */
        boolean mark(int block, Collector collector, long[] marks);
    }
}
