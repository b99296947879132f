package dev.kith.benchmarks.storage;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kith.Precision;
import dev.kith.Vectors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.SplittableRandom;

/**
 * An endless source of rows around random centres. As with embeddings, each cluster spreads widely in a few columns of
 * its own and a little in all the others.
 */
final class Clusters {
    private static final int ROWS_PER_WRITE = 20_000;
    private static final int NPY_HEADER = 128;

    private final SplittableRandom random;
    private final double[][] centres;
    private final double[][] spreads;

    Clusters(int count, int dimensions, long seed) {
        random = new SplittableRandom(seed);
        centres = new double[count][];
        spreads = new double[count][dimensions];
        for (int cluster = 0; cluster < count; cluster++) {
            centres[cluster] = random.doubles(dimensions, -0.25, 0.25).toArray();
            for (int column = 0; column < dimensions; column++) {
                spreads[cluster][column] = 1 / Math.sqrt(1 + random.nextInt(dimensions));
            }
        }
    }

    Vectors next(int size) {
        return Vectors.generate(size, centres[0].length, Precision.FLOAT, (_, point) -> {
            int cluster = random.nextInt(centres.length);
            for (int column = 0; column < point.length; column++) {
                long bits = random.nextLong();
                double noise = ((double) (int) bits + (bits >> 32)) / Integer.MAX_VALUE;
                point[column] = centres[cluster][column] + noise * spreads[cluster][column];
            }
        });
    }

    /** Writes the next rows as {@code .npy}, a few at a time, since all of them may not fit in memory. */
    Path write(int size, Path path) throws IOException {
        String shape = "{'descr': '<f4', 'fortran_order': False, 'shape': (" + size + ", " + centres[0].length + "), }";
        ByteBuffer header = ByteBuffer.allocate(NPY_HEADER).order(ByteOrder.LITTLE_ENDIAN);
        header.put((byte) 0x93).put("NUMPY\1\0".getBytes(US_ASCII));
        header.putShort((short) (header.remaining() - Short.BYTES));
        header.put((shape + " ".repeat(header.remaining() - shape.length() - 1) + "\n").getBytes(US_ASCII));
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            write(header.flip(), file);
            for (int done = 0; done < size; done += ROWS_PER_WRITE) {
                write(next(Math.min(ROWS_PER_WRITE, size - done)).segment().asByteBuffer(), file);
            }
            file.force(true);
        }
        return path;
    }

    private static void write(ByteBuffer bytes, FileChannel file) throws IOException {
        while (bytes.hasRemaining()) {
            file.write(bytes);
        }
    }
}
