package dev.kith.quantize;

import static dev.kith.kernel.CodeKernel.PANEL_ROWS;

import dev.kith.kernel.Layouts;
import dev.kith.search.Distance;
import dev.kith.search.Grouping;
import dev.kith.search.Workers;
import dev.kith.store.Memory;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Rows in lists, each coded at one byte a dimension as its residual from the list's centre. A list fills whole panels,
 * and holds the rows farthest from its centre first: a query that is far from the centre can stop early.
 *
 * @param firstPanels the first panel of each list, and then the number of panels
 * @param rowNumbers the row at each position, or -1
 * @param radii for each panel, how far its rows can be from their centre
 * @param errors for each panel, how far its rows can be from their codes
 */
public record CodedLists(
        Rows rows,
        Embedding embedding,
        Centres centres,
        int[] firstPanels,
        MemorySegment codes,
        MemorySegment rowNumbers,
        float[] radii,
        float[] errors) {
    /** A long list is sorted in parts of this many floats, which stay in the cache. */
    private static final int FLOATS_PER_PART = 1 << 19;

    public static CodedLists build(Rows rows, Embedding embedding, Partitions partitions, Workers workers) {
        Grouping lists = partitions.lists();
        int[] firstPanels = new int[partitions.centres().count() + 1];
        for (int list = 0; list + 1 < firstPanels.length; list++) {
            firstPanels[list + 1] = firstPanels[list] + Math.ceilDiv(lists.size(list), PANEL_ROWS);
        }
        int panels = firstPanels[firstPanels.length - 1];
        CodedLists coded = new CodedLists(
                rows,
                embedding,
                partitions.centres(),
                firstPanels,
                Memory.allocate(panels * embedding.shape().panelBytes()),
                Memory.allocate((long) panels * PANEL_ROWS * Integer.BYTES),
                new float[panels],
                new float[panels]);
        coded.fill(lists, workers);
        return coded;
    }

    public static CodedLists open(Sections sections, Distance distance) {
        Embedding embedding = Embedding.open(sections, distance);
        return new CodedLists(
                Rows.open(sections.under("rows")),
                embedding,
                Centres.of(embedding.shape(), sections.floats("centres")),
                sections.ints("lists"),
                sections.segment("codes"),
                sections.segment("order"),
                sections.floats("radii"),
                sections.floats("errors"));
    }

    public void save(Sections sections) {
        rows.save(sections.under("rows"));
        embedding.save(sections);
        sections.put("centres", centres.points())
                .put("lists", firstPanels)
                .put("codes", codes)
                .put("order", rowNumbers)
                .put("radii", radii)
                .put("errors", errors);
    }

    public int count() {
        return centres.count();
    }

    public int row(int position) {
        return rowNumbers.getAtIndex(Layouts.INT, position);
    }

    /** Where a list's panels end for rows that are at least this far from its centre. */
    public int endPanel(int list, double leastRadius) {
        int low = firstPanels[list];
        int high = firstPanels[list + 1];
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (radii[middle] < leastRadius) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    private record Part(int list, int from, int to) {}

    private void fill(Grouping lists, Workers workers) {
        int partRows = Math.ceilDiv(FLOATS_PER_PART / embedding.space().dimensions(), PANEL_ROWS) * PANEL_ROWS;
        List<Part> parts = new ArrayList<>();
        for (int list = 0; list < count(); list++) {
            for (int from = lists.starts()[list]; from < lists.starts()[list + 1]; from += partRows) {
                parts.add(new Part(list, from, Math.min(from + partRows, lists.starts()[list + 1])));
            }
        }
        workers.run("coding", parts.size(), 1, () -> {
            Embedder embedder = new Embedder(embedding);
            Coder coder = new Coder(embedding.shape());
            return (part, _) -> fill(parts.get(part), lists, embedder, coder);
        });
        // A panel's radius also covers those after it, so that the radii of a list never rise.
        for (int list = 0; list < count(); list++) {
            for (int panel = firstPanels[list + 1] - 2; panel >= firstPanels[list]; panel--) {
                radii[panel] = Math.max(radii[panel], radii[panel + 1]);
            }
        }
    }

    private void fill(Part part, Grouping lists, Embedder embedder, Coder coder) {
        int stride = embedding.shape().stride();
        int size = part.to - part.from;
        float[] points = embedder.rows(rows, lists.items(), part.from, part.to);
        long[] farthestFirst = new long[size];
        for (int i = 0; i < size; i++) {
            float square = coder.squaredDistance(points, i * stride, centres.points(), part.list * stride);
            farthestFirst[i] = (long) -Float.floatToRawIntBits(square) << Integer.SIZE | i;
        }
        Arrays.sort(farthestFirst);
        int position = firstPanels[part.list] * PANEL_ROWS + part.from - lists.starts()[part.list];
        for (long sorted : farthestFirst) {
            int i = (int) sorted;
            int panel = position / PANEL_ROWS;
            coder.code(points, i * stride, centres.points(), part.list * stride);
            coder.writeRow(codes, position);
            errors[panel] = Math.max(errors[panel], coder.error());
            radii[panel] = Math.max(radii[panel], (float) Math.sqrt(coder.square()) + coder.error());
            rowNumbers.setAtIndex(Layouts.INT, position++, lists.items()[part.from + i]);
        }
        for (; position % PANEL_ROWS != 0; position++) {
            coder.writeNothing(codes, position);
            rowNumbers.setAtIndex(Layouts.INT, position, -1);
        }
    }
}
