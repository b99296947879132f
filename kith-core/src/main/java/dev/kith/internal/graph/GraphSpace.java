package dev.kith.internal.graph;

import dev.kith.internal.codec.Quantizer;
import dev.kith.internal.codec.QuantizerTransform;
import dev.kith.internal.exec.Workers;
import dev.kith.internal.linalg.RandomRotation;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.metric.MetricTransform;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;

/**
 * Turns rows and queries into the rotated float points that a {@link QuantizedGraph} encodes. A node's <em>key</em> is
 * its squared distance from the query there. Under dot product it is minus twice its product with the query's direction.
 */
record GraphSpace(Distance distance, QuantizerTransform transform, RandomRotation rotation) {
    static GraphSpace of(Distance distance, QuantizerTransform transform, long seed) {
        return new GraphSpace(distance, transform, RandomRotation.of(transform.dimensions(), seed));
    }

    /** Dot products allow a scale, but no centring. */
    static GraphSpace ofDot(Distance distance, Rows rows, double typicalLength, long seed) {
        double scale = Math.scalb(1.0, -Math.clamp(Math.getExponent(typicalLength), -1000, 1000));
        MetricTransform identity = MetricTransform.of(Distance.EUCLIDEAN, rows);
        return of(distance, new QuantizerTransform(identity, new double[rows.dimensions()], scale, null, 0), seed);
    }

    static GraphSpace open(Sections sections, Distance distance) {
        QuantizerTransform transform =
                QuantizerTransform.open(sections, distance instanceof Distance.Dot ? Distance.EUCLIDEAN : distance);
        int dimensions = RandomRotation.padded(transform.dimensions());
        return new GraphSpace(distance, transform, new RandomRotation(dimensions, sections.floats("rotation")));
    }

    void save(Sections sections) {
        transform.save(sections);
        sections.put("rotation", rotation.signs());
    }

    int dimensions() {
        return rotation.dimensions();
    }

    boolean isDot() {
        return distance instanceof Distance.Dot;
    }

    /** The key of a row at a true distance from a query of some length, but for what a projection drops. */
    double key(double trueDistance, double queryLength) {
        double scale = transform.scale();
        return switch (distance) {
            case Distance.Dot _ -> 2 * (trueDistance / queryLength) * scale;
            case Distance.Cosine _ -> 2 * trueDistance * scale * scale;
            default -> (trueDistance * scale) * (trueDistance * scale);
        };
    }

    /** Writes the point of the row {@code order[n]} as that of each node n. */
    void place(Rows rows, int[] order, NodePoints points, Workers workers) {
        Quantizer.encodeAll(rows, order, transform, workers, () -> {
            RandomRotation.Rotator rotator = new RandomRotation.Rotator(rotation);
            float[] rotated = new float[dimensions()];
            int stride = transform.layout().stride();
            return (transformed, point, node) -> {
                rotator.rotate(transformed, point * stride, transform.dimensions(), rotated);
                points.write(node, rotated);
            };
        });
    }
}
