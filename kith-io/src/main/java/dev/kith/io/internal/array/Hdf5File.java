package dev.kith.io.internal.array;

import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.LibraryCall;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.dataset.chunked.ChunkedDatasetBase;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens the numeric arrays of an HDF5 file through jHDF. Links, which may lead to other files, are not followed. */
public final class Hdf5File extends ArrayArchive {
    private static final String LOG_VERBOSITY = "slf4j.internal.verbosity";

    private final Map<String, Dataset> datasets = new LinkedHashMap<>();
    /** Addresses count from the end of the user block. */
    private final long base;

    private Hdf5File(FileContent content, ReadSettings options) {
        super(content, options);
        // The channel belongs to the content, so the HdfFile is not closed.
        Optional<FileChannel> channel = content.channel();
        HdfFile file = channel.isPresent()
                ? new HdfFile(channel.get())
                : HdfFile.fromByteBuffer(content.segment(0).asByteBuffer());
        base = file.getUserBlockSize();
        collect(file, 0, new HashSet<>());
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        // jHDF logs through SLF4J, which otherwise complains on standard error that no logger is installed.
        System.getProperties().putIfAbsent(LOG_VERBOSITY, "ERROR");
        return LibraryCall.on(content.name(), () -> {
            // jHDF finds a user block only in a file.
            FileContent seekable = content.startsWith("\211HDF") ? content : content.inFile();
            return new Hdf5File(seekable, options).choose();
        });
    }

    private void collect(Group group, int depth, Set<Long> seen) {
        if (depth > ReadLimits.NESTING) {
            throw ReadLimits.tooDeep(content.name());
        }
        for (Node node : group.getChildren().values()) {
            if (node instanceof Dataset dataset) {
                datasets.put(dataset.getPath().substring(1), dataset);
            } else if (node instanceof Group child && seen.add(child.getAddress())) {
                collect(child, depth + 1, seen);
            }
        }
    }

    @Override
    List<String> names() {
        return List.copyOf(datasets.keySet());
    }

    @Override
    boolean hasColumns(String array) {
        return dataset(array).getDimensionsAsLong().length > 1;
    }

    @Override
    ArraySource array(String array) {
        return LibraryCall.on(content.name(), () -> {
            Dataset dataset = dataset(array);
            ItemType type = type(dataset);
            if (type == null || !type.isSupported()) {
                throw new FormatException(label(array), "the array does not hold plain numbers");
            }
            // MATLAB stores a matrix column by column, with its axes reversed.
            boolean matlab = content.startsWith("MATLAB");
            List<Long> axes =
                    Arrays.stream(dataset.getDimensionsAsLong()).boxed().toList();
            long[] sizes = (matlab ? axes.reversed() : axes)
                    .stream().mapToLong(Long::longValue).toArray();
            ArrayShape shape = ArrayShape.of(label(array), sizes, type.bytes(), matlab);
            long bytes = (long) shape.rows() * shape.columns() * type.bytes();
            return new ArraySource(label(array), items(label(array), dataset, bytes), type, shape, options);
        });
    }

    /** HDF5 describes a number by its bit fields, and jHDF looks only at its size. */
    private static @Nullable ItemType type(Dataset dataset) {
        return switch (dataset.getDataType()) {
            case FixedPoint fixed
            when fixed.getBitPrecision() == Byte.SIZE * fixed.getSize() ->
                new ItemType(fixed.isSigned() ? 'i' : 'u', fixed.getSize(), fixed.getByteOrder());
            case FloatingPoint real ->
                switch (real.getSize() + " " + real.getExponentSize() + " " + real.getMantissaSize() + " "
                        + real.getExponentBias()) {
                    case "2 5 10 15", "4 8 23 127", "8 11 52 1023", "16 15 64 16383" ->
                        new ItemType('f', real.getSize(), real.getByteOrder());
                    case "2 8 7 127" -> new ItemType('g', real.getSize(), real.getByteOrder());
                    default -> null;
                };
            default -> null;
        };
    }

    private Dataset dataset(String array) {
        return Objects.requireNonNull(datasets.get(array));
    }

    /** Maps an array that lies in one piece, and unpacks any other. */
    private MemorySegment items(String name, Dataset dataset, long bytes) {
        if (bytes == 0) {
            return MemorySegment.NULL;
        }
        if (dataset instanceof ContiguousDataset contiguous && !dataset.isEmpty()) {
            long offset = base + contiguous.getDataAddress();
            if (offset + bytes > content.size()) {
                throw new FormatException(name, "an array runs past the end, so the file may have been cut");
            }
            return content.segment(offset).asSlice(0, bytes);
        }
        if (bytes > ReadLimits.unpackedBytes(content.size())) {
            throw new FormatException(name, "the array is far larger than its file, so most of it was never written");
        }
        if (dataset instanceof ChunkedDatasetBase chunked) {
            return new Hdf5Chunks(name, chunked).read(bytes, options);
        }
        if (dataset.isEmpty()) {
            throw new FormatException(name, "the array was never written, or lies in another file");
        }
        return Arena.ofAuto()
                .allocate(bytes, Long.BYTES)
                .copyFrom(MemorySegment.ofBuffer(((DatasetBase) dataset).getDataBuffer()));
    }
}
