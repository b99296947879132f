package dev.kith.internal.metric;

import dev.kith.internal.exec.Workers;
import dev.kith.internal.kernel.RowEncoding;
import dev.kith.internal.linalg.Points;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import java.util.stream.IntStream;

/**
 * Maps rows and queries to <em>places</em>, between which Euclidean distance ranks rows as the metric does. Boxes, balls
 * and codes are made of places. Under a metric that is not listed here, each point is its own place.
 *
 * <ul>
 *   <li>Cosine scales each point to length 1. Zero rows lie on an extra axis, at a right angle to all queries.
 *   <li>Dot product scales the rows so that the longest has length 1, and an extra axis brings the others to that
 *       length (Bachrach et al., "Speeding up the Xbox recommender system", 2014).
 *   <li>Haversine places points on the globe in three dimensions.
 *   <li>Mahalanobis whitens points, and the distance between places is then the true one.
 * </ul>
 *
 * @param columns the dimension of the rows
 * @param dimensions the dimension of their places
 * @param longest for dot product, the length of the longest row
 */
public record MetricTransform(Distance distance, int columns, int dimensions, double longest) {
    private static final int NUMBERS_PER_CHUNK = 1 << 16;

    /** Twice the most that rounding to float moves a point of length 1. */
    private static final double FLOAT_SLACK = 0x1p-23;

    // Outside this range, dot products overflow or underflow into ties that the sphere knows nothing of.
    private static final double SMALLEST_PRODUCT = 1e-280;
    private static final double LARGEST_PRODUCT = 1e300;

    public static MetricTransform of(Distance distance, Rows rows) {
        int columns = rows.dimensions();
        return switch (distance) {
            case Distance.Cosine _ ->
                new MetricTransform(distance, columns, hasZeroRow(rows) ? columns + 1 : columns, 0);
            case Distance.Dot(double maxLength) ->
                new MetricTransform(distance, columns, columns + 1, Math.min(maxLength, longest(rows)));
            case Distance.Mahalanobis(Whitening whitening) ->
                new MetricTransform(distance, columns, whitening.rank(), 0);
            case Distance.Haversine _ -> new MetricTransform(distance, columns, 3, 0);
            default -> new MetricTransform(distance, columns, columns, 0);
        };
    }

    public static MetricTransform open(Sections sections, Distance distance) {
        double[] values = sections.doubles("space");
        return new MetricTransform(distance, (int) values[0], (int) values[1], values[2]);
    }

    public void save(Sections sections) {
        sections.put("space", new double[] {columns, dimensions, longest});
    }

    /** Whether the distance between places is Euclidean. */
    public static boolean isEuclidean(Distance distance) {
        return distance.equals(Distance.EUCLIDEAN) || !isIdentity(distance);
    }

    /** Whether the distance to a box bounds the distances to the places in it, as a KD-tree needs. */
    public static boolean boundsBoxes(Distance distance) {
        return distance instanceof Distance.Norm || !isIdentity(distance);
    }

    /** Whether the distances between places obey the triangle inequality, as a ball tree needs. */
    public static boolean boundsBalls(Distance distance) {
        return distance instanceof Distance.Custom custom ? custom.isMetric() : !FittedDistances.isGower(distance);
    }

    /** Whether every point is its own place. */
    public boolean isIdentity() {
        return isIdentity(distance);
    }

    /** Every command passes here, and linking a switch on types would slow its start. */
    private static boolean isIdentity(Distance distance) {
        return !(distance instanceof Distance.Cosine
                || distance instanceof Distance.Dot
                || distance instanceof Distance.Haversine
                || FittedDistances.isMahalanobis(distance));
    }

    /** Whether the distance between places is the true distance, bit for bit. */
    public boolean isIsometry() {
        return isIdentity() || distance instanceof Distance.Mahalanobis;
    }

    /** The distance between places. */
    public Distance between() {
        return isIdentity() ? distance : Distance.EUCLIDEAN;
    }

    /** The places of all rows. An isometry needs doubles, and the sphere no more digits than the rows have. */
    public Rows place(Rows rows, Workers workers) {
        if (isIdentity()) {
            return rows;
        }
        Rows places = Rows.allocate(
                isIsometry() ? RowEncoding.DOUBLE : rows.encoding().widened(), rows.size(), dimensions);
        workers.silent().run("placing", rows.size(), Math.ceilDiv(NUMBERS_PER_CHUNK, columns), () -> {
            double[] row = new double[columns];
            double[] place = new double[dimensions];
            return (from, to) -> {
                for (int i = from; i < to; i++) {
                    places.write(i, placeRow(rows.read(i, row), place));
                }
            };
        });
        return places;
    }

    /** The place of a stored row: the row itself, or {@code place} filled in. */
    public double[] placeRow(double[] row, double[] place) {
        if (isIdentity()) {
            return row;
        }
        if (distance instanceof Distance.Mahalanobis(Whitening whitening)) {
            return whitening.apply(row, place);
        }
        double length = placeOnSphere(row, place);
        if (distance instanceof Distance.Dot) {
            double share = length < longest ? length / longest : length == 0 ? 0 : 1;
            for (int i = 0; i < columns; i++) {
                place[i] *= share;
            }
            place[columns] = Math.sqrt(1 - share * share);
        } else if (length == 0) {
            place[columns] = 1;
        }
        return place;
    }

    /** Writes the direction of a point, and returns its length. */
    private double placeOnSphere(double[] point, double[] place) {
        if (distance instanceof Distance.Haversine) {
            UnitSphere.fromDegrees(point, place);
            return 1;
        }
        place[dimensions - 1] = 0;
        return Points.direction(point, place);
    }

    private static boolean hasZeroRow(Rows rows) {
        return IntStream.range(0, rows.size()).anyMatch(rows::isZero);
    }

    private static double longest(Rows rows) {
        double[] point = new double[rows.dimensions()];
        double longest = 0;
        for (int row = 0; row < rows.size(); row++) {
            longest = Math.max(longest, Points.direction(rows.read(row, point), point));
        }
        return longest;
    }

    /** A query's place in a space, and the link between true distances from it and distances between places. */
    public static final class Probe {
        private final MetricTransform space;
        private final boolean isIsometry;
        private final double[] place;
        private final double usualSlack;
        private double slack;
        private double product;

        /** @param encoding the precision that the rows' places are kept in */
        public Probe(MetricTransform space, RowEncoding encoding) {
            this.space = space;
            this.isIsometry = space.isIsometry();
            this.place = new double[space.isIdentity() ? 0 : space.dimensions];
            // A cosine is off by up to a rounding per column, and a distance between places by the root of twice that.
            double rounding =
                    space.distance instanceof Distance.Haversine ? 0x1p-46 : Math.sqrt((space.columns + 4) * 0x1p-50);
            this.usualSlack = isIsometry ? 0 : rounding + (encoding == RowEncoding.FLOAT ? FLOAT_SLACK : 0);
        }

        /** The place of a query: the query itself, or an array that the next call reuses. */
        public double[] bind(double[] query) {
            if (isIsometry) {
                return space.placeRow(query, place);
            }
            double length = space.placeOnSphere(query, place);
            product = length * space.longest;
            boolean tiesAbound = space.distance instanceof Distance.Dot
                    ? !(isPlain(length) && isPlain(space.longest) && isPlain(product))
                    : length == 0;
            slack = tiesAbound ? Double.POSITIVE_INFINITY : usualSlack;
            return place;
        }

        private static boolean isPlain(double size) {
            return size > SMALLEST_PRODUCT && size < LARGEST_PRODUCT;
        }

        /** How far a computed distance between places may be from the one that the true distance stands for. */
        public double slack() {
            return slack;
        }

        /** The farthest that a row's place can be if its true distance is within {@code bound}. */
        public double reach(double bound) {
            if (isIsometry || bound == Double.POSITIVE_INFINITY) {
                return bound;
            }
            if (slack == Double.POSITIVE_INFINITY) {
                return slack;
            }
            double chord = switch (space.distance) {
                case Distance.Haversine _ -> UnitSphere.chordOfMetres(bound);
                case Distance.Dot _ -> UnitSphere.chordOfCosineDistance(1 + bound / product);
                default -> UnitSphere.chordOfCosineDistance(bound);
            };
            return chord + slack;
        }
    }
}
