package dev.kith.partition;

import dev.kith.quantize.CodedLists;
import dev.kith.quantize.Costs;
import dev.kith.quantize.Embedding;
import dev.kith.quantize.Partitions;
import dev.kith.quantize.Reading;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Request;
import dev.kith.search.Space;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;

/** The method {@code ivf}. */
public final class IvfFamily extends Family {
    static final Setting LISTS = new Setting("lists", 1, 1 << 16);

    /** Shorter lists spend more on coding the query, and on half-empty panels, than they save. */
    private static final int FEWEST_ROWS_PER_LIST = 96;

    private static final int SHORT_CODE = 64;

    public IvfFamily() {
        super("ivf", Accuracy.APPROXIMATE, LISTS);
    }

    @Override
    public boolean supports(Distance distance) {
        return Space.isEuclidean(distance);
    }

    @Override
    public Engine build(Rows rows, Recipe recipe) {
        int count = Math.min(rows.size(), recipe.spec().get(LISTS.name(), lists(rows.size())));
        Embedding embedding = embedding(rows, count, recipe);
        Partitions partitions = Partitions.build(rows, embedding, count, Partitions.Training.THOROUGH, recipe);
        return new Ivf(
                CodedLists.build(rows, embedding, partitions, recipe.workers()),
                Probing.fit(rows, embedding, partitions, recipe));
    }

    @Override
    public Engine open(Sections sections, Distance distance, Spec spec) {
        return new Ivf(CodedLists.open(sections, distance), Probing.open(sections));
    }

    /**
     * Whether the codes of these rows are short. Then they are read nearly as fast as product codes, and leave far fewer
     * rows to re-rank.
     */
    public static boolean hasShortCodes(Rows rows, Recipe recipe) {
        return rows.dimensions() <= SHORT_CODE
                || embedding(rows, lists(rows.size()), recipe).dimensions() <= rows.dimensions() / 4;
    }

    /** The modelled time of a query that probes some of the usual lists, without a projection. */
    public static double nanos(Rows rows, int probes) {
        int lists = lists(rows.size());
        return ((double) rows.size() * probes / lists + lists) * Costs.code(rows.dimensions()) + probes * Costs.LIST;
    }

    private static Embedding embedding(Rows rows, int lists, Recipe recipe) {
        double read = (double) rows.size() * probes(1, lists, rows.size()) / lists + lists;
        return Embedding.fit(rows, recipe, new Reading(read, false));
    }

    /** The number of lists that suits a number of rows. */
    static int lists(int rows) {
        return Math.clamp(Math.min(Math.round(2 * Math.sqrt(rows)), rows / FEWEST_ROWS_PER_LIST), 1, LISTS.most());
    }

    /** The lists to probe when the user names neither an effort nor a recall. */
    static int probes(int k, int lists, int rows) {
        double wanted = k == Request.ALL ? 10 : k;
        double probes = Math.sqrt(lists) * Math.pow(Math.max(1, wanted / 10), 0.3) + 4 * wanted * lists / rows;
        return (int) Math.min(lists, Math.ceil(probes));
    }
}
