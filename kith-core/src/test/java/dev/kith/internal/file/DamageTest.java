package dev.kith.internal.file;

import static dev.kith.internal.segment.EveryMethod.Data.gaussian;
import static dev.kith.internal.segment.EveryMethod.Data.line;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.kith.Child;
import dev.kith.Index;
import dev.kith.KithFile;
import dev.kith.Method;
import dev.kith.internal.segment.EveryMethod;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The offsets here are those of docs/file-format.md, not the product's constants. */
class DamageTest {
    private static final int VERSION_AT = 8;
    private static final int DIRECTORY_CHECKSUM_AT = 12;
    private static final int DIRECTORY_AT = 16;
    private static final int LENGTH_AT = 24;
    private static final int HEADER_CHECKSUM_AT = 60;

    @TempDir
    Path directory;

    @Test
    void everyCutAndEveryChangedByteIsRefused() throws IOException {
        Path path = directory.resolve("small.kith");
        line(Method.scan(), 1, 2, 3).save(path);
        byte[] good = Files.readAllBytes(path);
        for (int place = 0; place < good.length; place++) {
            byte[] changed = good.clone();
            changed[place] ^= (byte) (1 << (place % 8));
            assertRefused(path, changed, "damaged");
            assertRefused(path, Arrays.copyOf(good, place), "damaged");
        }
    }

    @Test
    void eachBlockOfALargeFileIsChecked() throws IOException {
        Path path = directory.resolve("large.kith");
        Index.builder().method(Method.scan()).build(gaussian(150_000, 16, 0)).save(path);
        byte[] good = Files.readAllBytes(path);
        for (int start = 64; start < good.length; start += 1 << 20) {
            byte[] changed = good.clone();
            changed[start + 1000]++;
            assertRefused(path, changed, "the block at byte " + start + " does not match");
        }
    }

    @Test
    void aNewerVersionSaysSo() throws IOException {
        Path path = directory.resolve("newer.kith");
        line(Method.scan(), 1).save(path);
        assertRefused(path, forged(Files.readAllBytes(path), VERSION_AT, 3), " is of a newer version: its format is 3");
    }

    @Test
    void mutationsAreRefusedWithinLittleMemory() throws Exception {
        List<Method> methods = EveryMethod.Data.methods().toList();
        for (Method method : methods) {
            Index index = Index.builder().method(method).build(gaussian(300, 8, 0));
            index.put(7, new float[8]);
            index.save(directory.resolve(method + ".kith"));
        }
        assertThat(Child.start(Mutator.class, directory).finish(0)).contains(methods.size() + " files");
    }

    /** Runs under a memory cap. */
    static final class Mutator {
        private Mutator() {}

        public static void main(String[] arguments) throws IOException {
            Path directory = Path.of(arguments[0]);
            Path mutant = directory.resolve("mutant");
            Random random = new Random(0);
            List<Method> methods = EveryMethod.Data.methods().toList();
            for (Method method : methods) {
                byte[] good = Files.readAllBytes(directory.resolve(method + ".kith"));
                for (int round = 0; round < 60; round++) {
                    assertRefused(mutant, mutate(good, random), "damaged");
                }
                ByteBuffer original = ByteBuffer.wrap(good).order(LITTLE_ENDIAN);
                int firstEntry = (int) original.getLong(DIRECTORY_AT) + Integer.BYTES;
                for (int place : new int[] {DIRECTORY_AT, LENGTH_AT, firstEntry, firstEntry + Long.BYTES}) {
                    for (long size : new long[] {-1, 1 << 29, 1L << 40, Long.MAX_VALUE, Long.MIN_VALUE}) {
                        assertRefused(mutant, forged(good, place, size), "damaged");
                    }
                }
            }
            System.out.println(methods.size() + " files");
        }

        private static byte[] mutate(byte[] good, Random random) {
            byte[] bytes = good.clone();
            while (Arrays.equals(bytes, good)) {
                int length = 1 + random.nextInt(64);
                int place = random.nextInt(random.nextBoolean() ? 64 : good.length - length);
                switch (random.nextInt(4)) {
                    case 0 -> Arrays.fill(bytes, place, place + length, (byte) -random.nextInt(2));
                    case 1 -> System.arraycopy(good, random.nextInt(good.length - length), bytes, place, length);
                    case 2 -> System.arraycopy(good, place, bytes, place + length, good.length - place - length);
                    default -> bytes = Arrays.copyOf(good, place);
                }
            }
            return bytes;
        }
    }

    private static void assertRefused(Path path, byte[] bytes, String reason) throws IOException {
        Files.write(path, bytes);
        assertThatIOException()
                .isThrownBy(() -> Index.open(path))
                .withMessageStartingWith(path.toString())
                .withMessageContaining(reason);
        assertThatIOException()
                .isThrownBy(() -> KithFile.read(new ByteArrayInputStream(bytes)))
                .withMessageContaining(reason);
    }

    /** A file with eight bytes changed, and the checksums of its directory and header made to match. */
    private static byte[] forged(byte[] good, int place, long value) {
        ByteBuffer file = ByteBuffer.wrap(good.clone()).order(LITTLE_ENDIAN);
        int directory = (int) file.getLong(DIRECTORY_AT);
        file.putLong(place, value);
        file.putInt(DIRECTORY_CHECKSUM_AT, checksum(file.array(), directory, good.length));
        file.putInt(HEADER_CHECKSUM_AT, checksum(file.array(), 0, HEADER_CHECKSUM_AT));
        return file.array();
    }

    private static int checksum(byte[] bytes, int from, int to) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, to - from);
        return (int) crc.getValue();
    }
}
