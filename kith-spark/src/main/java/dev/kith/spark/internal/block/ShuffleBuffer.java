package dev.kith.spark.internal.block;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Gathers what a task writes into blocks, each for one partition, in bounded memory. */
public final class ShuffleBuffer {
    private static final int TOTAL_BYTES = 1 << 23;
    private static final int SMALLEST_BLOCK = 1 << 10;
    private static final int LARGEST_BLOCK = 1 << 18;

    private final @Nullable ByteBuffer[] open;
    private final int blockBytes;
    private final Queue<Tuple2<Integer, byte[]>> full = new ArrayDeque<>();

    private ShuffleBuffer(int partitions) {
        this.open = new ByteBuffer[partitions];
        this.blockBytes = Math.clamp(TOTAL_BYTES / partitions, SMALLEST_BLOCK, LARGEST_BLOCK);
    }

    /** Lets {@code write} put each item into a buffer, and yields the blocks, with their partitions, as they fill. */
    public static <T> Iterator<Tuple2<Integer, byte[]>> scatter(
            Iterator<T> items, int partitions, BiConsumer<T, ShuffleBuffer> write) {
        ShuffleBuffer shuffle = new ShuffleBuffer(partitions);
        return new Iterator<>() {
            private int drained;

            @Override
            public boolean hasNext() {
                while (shuffle.full.isEmpty() && drained < partitions) {
                    if (items.hasNext()) {
                        write.accept(items.next(), shuffle);
                    } else {
                        shuffle.seal(drained++);
                    }
                }
                return !shuffle.full.isEmpty();
            }

            @Override
            public Tuple2<Integer, byte[]> next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return shuffle.full.remove();
            }
        };
    }

    /** A buffer bound for a partition, into which the caller puts one record of {@code bytes}. */
    public ByteBuffer room(int partition, int bytes) {
        if (bytes > blockBytes) {
            byte[] alone = new byte[bytes];
            full.add(new Tuple2<>(partition, alone));
            return RowBlock.reader(alone);
        }
        ByteBuffer buffer = open[partition];
        if (buffer == null) {
            buffer = RowBlock.reader(new byte[blockBytes]);
            open[partition] = buffer;
        } else if (buffer.remaining() < bytes) {
            seal(partition);
        }
        return buffer;
    }

    private void seal(int partition) {
        ByteBuffer buffer = open[partition];
        if (buffer != null && buffer.position() > 0) {
            byte[] block = new byte[buffer.position()];
            buffer.get(0, block).clear();
            full.add(new Tuple2<>(partition, block));
        }
    }
}
