package dev.kith.internal.metric;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/** Fits, saves and opens the distances that depend on the data. Every other distance passes through unchanged. */
public final class FittedDistances {
    private FittedDistances() {}

    /** The caller has checked the rows. */
    public static Distance fit(Distance distance, Rows rows, Workers workers) {
        if (!(distance instanceof Distance.Unfitted unfitted)) {
            return distance;
        }
        if (rows.size() == 0) {
            throw new IllegalArgumentException(
                    distance.name() + " is fitted to rows, and there are none; call Metric.fit with a sample first");
        }
        return isGower(unfitted)
                ? new Distance.Gower(GowerColumn.fit(unfitted.columns(), rows))
                : new Distance.Mahalanobis(Whitening.fit(rows, workers));
    }

    public static void save(Distance distance, Sections sections) {
        if (distance instanceof Distance.Gower gower) {
            GowerColumn.save(gower.columns(), sections);
        } else if (distance instanceof Distance.Mahalanobis mahalanobis) {
            mahalanobis.whitening().save(sections);
        }
    }

    /** The fitted form of the distance that has this name. */
    public static Distance open(Distance named, Sections sections) {
        if (isGower(named)) {
            return new Distance.Gower(GowerColumn.open(sections));
        }
        return isMahalanobis(named) ? new Distance.Mahalanobis(Whitening.open(sections)) : named;
    }

    /** Whether this is Gower's distance, fitted or not. */
    public static boolean isGower(Distance distance) {
        return !(distance instanceof Distance.Custom) && distance.name().equals(Distance.Gower.NAME);
    }

    /** Whether this is Mahalanobis distance, fitted or not. */
    public static boolean isMahalanobis(Distance distance) {
        return !(distance instanceof Distance.Custom) && distance.name().equals(Distance.Mahalanobis.NAME);
    }

    /** The number of columns that a distance was declared or fitted for, or 0 if it takes any. */
    public static int columns(Distance distance) {
        return switch (distance) {
            case Distance.Unfitted unfitted -> unfitted.columns().size();
            case Distance.Gower gower -> gower.columns().size();
            case Distance.Mahalanobis mahalanobis -> mahalanobis.whitening().columns();
            default -> 0;
        };
    }
}
