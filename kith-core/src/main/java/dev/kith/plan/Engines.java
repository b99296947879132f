package dev.kith.plan;

import dev.kith.graph.GraphFamily;
import dev.kith.lsh.LshFamily;
import dev.kith.partition.IvfFamily;
import dev.kith.partition.PqFamily;
import dev.kith.scan.PlainScan;
import dev.kith.scan.ScanFamily;
import dev.kith.search.Distance;
import dev.kith.search.Engine;
import dev.kith.search.Family;
import dev.kith.search.Recipe;
import dev.kith.search.Spec;
import dev.kith.store.Rows;
import dev.kith.store.Sections;
import dev.kith.tree.BallFamily;
import dev.kith.tree.KdFamily;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The list of methods, through which every engine is built, saved and opened. */
public final class Engines {
    private static final List<Family> FAMILIES = List.of(
            new AutoFamily(),
            new ScanFamily(),
            new KdFamily(),
            new BallFamily(),
            new GraphFamily(),
            new IvfFamily(),
            new PqFamily(),
            new LshFamily());

    private Engines() {}

    /** The method of that name, once its settings are checked. */
    public static Family family(Spec spec) {
        for (Family family : FAMILIES) {
            if (family.name().equals(spec.name())) {
                family.check(spec);
                return family;
            }
        }
        throw new IllegalArgumentException("there is no method '" + spec.name() + "'; choose from " + names(_ -> true));
    }

    /** Refuses a method that cannot search by this distance, and names those that can. */
    public static void checkPairing(Spec spec, Distance distance) {
        if (!family(spec).supports(distance)) {
            throw new IllegalArgumentException(spec.name() + " does not support the distance " + distance.name()
                    + "; these do: " + names(family -> family.supports(distance)));
        }
    }

    public static Engine build(Rows rows, Recipe recipe) {
        checkPairing(recipe.spec(), recipe.distance());
        if (rows.size() == 0) {
            return new PlainScan(rows, recipe.distance());
        }
        Family family = family(recipe.spec());
        Engine engine = family.build(rows, recipe);
        return family.isExact() ? engine : new SteeredEngine(engine, recipe.distance(), null);
    }

    public static void save(Engine engine, Sections sections) {
        engine.save(sections.put("method", engine.spec().toString()));
    }

    public static Engine open(Sections sections, Distance distance) {
        Spec spec = Spec.parse(sections.text("method"));
        Family family = family(spec);
        Engine engine = family.open(sections, distance, spec);
        return family.isExact() ? engine : SteeredEngine.open(engine, distance, sections);
    }

    private static String names(Predicate<Family> wanted) {
        return FAMILIES.stream().filter(wanted).map(Family::name).collect(Collectors.joining(", "));
    }
}
