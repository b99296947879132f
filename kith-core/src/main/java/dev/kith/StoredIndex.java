package dev.kith;

import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.FittedDistances;
import dev.kith.internal.segment.Snapshot;
import dev.kith.internal.store.MemoryRegion;
import dev.kith.internal.store.Sections;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An index as sections of a file. A metric is stored by its name, so a user's own function must be passed in again. */
final class StoredIndex {
    /** The sections whose names begin with this and a slash belong to the index. */
    private static final String PREFIX = "index";

    private static final String METRIC = "metric";
    private static final String FITTED = "fitted";
    private static final String CUSTOM = "custom:";
    private static final String CUSTOM_METRIC = "custom-metric:";

    private StoredIndex() {}

    static boolean owns(String section) {
        return section.startsWith(PREFIX + "/");
    }

    static void save(Snapshot snapshot, Sections file) {
        Distance distance = snapshot.settings().distance();
        Sections sections = file.under(PREFIX).put(METRIC, storedName(distance));
        FittedDistances.save(distance, sections.under(FITTED));
        snapshot.save(sections);
    }

    /** Opens the index of the file that messages call {@code name}. */
    static Snapshot open(Sections file, MemoryRegion region, String name, @Nullable Metric given) throws IOException {
        Sections sections = file.under(PREFIX);
        if (!sections.has(METRIC)) {
            throw new IOException(name + " holds no index");
        }
        String stored = sections.text(METRIC);
        if (given != null && !stored.equals(storedName(given.distance))) {
            throw new IOException(
                    name + " was built with the distance " + stored + ", not " + storedName(given.distance));
        }
        if (given == null && (stored.startsWith(CUSTOM) || stored.startsWith(CUSTOM_METRIC))) {
            throw new IOException(name + " was built with a program's own distance, " + stored
                    + ", and opens only when that function is passed in again");
        }
        try {
            Distance named = (given == null ? Metric.parse(stored) : given).distance;
            return Snapshot.open(sections, FittedDistances.open(named, sections.under(FITTED)), region);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | IllegalStateException | ArithmeticException e) {
            throw new IOException(name + " is damaged, or is of a newer version: " + e.getMessage(), e);
        }
    }

    private static String storedName(Distance distance) {
        return distance instanceof Distance.Custom custom
                ? (custom.isMetric() ? CUSTOM_METRIC : CUSTOM) + custom.name()
                : distance.name();
    }
}
