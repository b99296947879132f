package dev.kith.io.internal.array;

import dev.kith.io.internal.source.FileContent;
import dev.kith.io.internal.source.FormatException;
import dev.kith.io.internal.source.MessageText;
import dev.kith.io.internal.source.ReadLimits;
import dev.kith.io.internal.source.ReadSettings;
import dev.kith.io.internal.source.TableSource;
import io.jhdf.HdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.api.dataset.ContiguousDataset;
import io.jhdf.dataset.DatasetBase;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Opens the numeric arrays of an HDF5 file through jHDF. Links, which may lead to other files, are not followed. */
public final class Hdf5File extends ArrayArchive {
    private static final String LOG_VERBOSITY = "slf4j.internal.verbosity";
    private static final int SLAB_BYTES = 32 << 20;

    private final Map<String, Dataset> datasets = new LinkedHashMap<>();

    private Hdf5File(FileContent content, ReadSettings options) {
        super(content, options);
        // The channel belongs to the content, so the HdfFile is not closed.
        Optional<FileChannel> channel = content.channel();
        HdfFile file = channel.isPresent()
                ? new HdfFile(channel.get())
                : HdfFile.fromByteBuffer(content.segment(0).asByteBuffer());
        collect(file, 0, new HashSet<>());
    }

    public static TableSource open(FileContent content, ReadSettings options) {
        // jHDF logs through SLF4J, which otherwise complains on standard error that no logger is installed.
        System.getProperties().putIfAbsent(LOG_VERBOSITY, "ERROR");
        return content.through(() -> new Hdf5File(content, options).choose());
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
        return content.through(() -> {
            Dataset dataset = dataset(array);
            ItemType type = switch (dataset.getDataType()) {
                case FixedPoint fixed ->
                    new ItemType(fixed.isSigned() ? 'i' : 'u', fixed.getSize(), fixed.getByteOrder());
                case FloatingPoint floating -> new ItemType('f', floating.getSize(), floating.getByteOrder());
                default -> null;
            };
            if (type == null || !type.isSupported()) {
                throw new FormatException(label(array), "the array does not hold plain numbers");
            }
            ArrayShape shape = ArrayShape.of(label(array), dataset.getDimensionsAsLong(), type.bytes(), false);
            return new ArraySource(label(array), items(dataset, shape), type, shape, options);
        });
    }

    private Dataset dataset(String array) {
        return Objects.requireNonNull(datasets.get(array));
    }

    /** Maps an array that lies in one piece, and unpacks any other in slabs of whole chunks. */
    private MemorySegment items(Dataset dataset, ArrayShape shape) {
        long bytes = shape.rows() * shape.rowStride();
        if (bytes == 0) {
            return MemorySegment.NULL;
        }
        if (dataset.isEmpty()) {
            throw new FormatException(
                    content.name(), "the array " + MessageText.quote(dataset.getName()) + " was never written");
        }
        if (dataset instanceof ContiguousDataset contiguous) {
            if (contiguous.getDataAddress() + bytes > content.size()) {
                throw new FormatException(content.name(), "an array runs past the end, so the file may have been cut");
            }
            return content.segment(contiguous.getDataAddress()).asSlice(0, bytes);
        }
        MemorySegment items = Arena.ofAuto().allocate(bytes, Long.BYTES);
        DatasetBase stored = (DatasetBase) dataset;
        if (bytes <= SLAB_BYTES || !(dataset instanceof ChunkedDataset chunked)) {
            return items.copyFrom(MemorySegment.ofBuffer(stored.getDataBuffer()));
        }
        int chunkRows = chunked.getChunkDimensions()[0];
        int slabRows = (int) Math.max(1, SLAB_BYTES / (chunkRows * shape.rowStride())) * chunkRows;
        int[] slab = dataset.getDimensions().clone();
        long[] corner = new long[slab.length];
        for (; corner[0] < shape.rows(); corner[0] += slabRows) {
            slab[0] = (int) Math.min(slabRows, shape.rows() - corner[0]);
            MemorySegment part = MemorySegment.ofBuffer(
                    stored.getSliceDataBuffer(corner, slab).rewind());
            items.asSlice(corner[0] * shape.rowStride()).copyFrom(part);
        }
        return items;
    }
}
