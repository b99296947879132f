package dev.kith.internal.plan;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.flat.FlatFactory;
import dev.kith.internal.graph.HnswFactory;
import dev.kith.internal.ivf.IvfFactory;
import dev.kith.internal.ivf.IvfPqFactory;
import dev.kith.internal.lsh.LshFactory;
import dev.kith.internal.metric.Distance;
import dev.kith.internal.store.Rows;
import dev.kith.internal.store.Sections;
import dev.kith.internal.tree.BallTreeFactory;
import dev.kith.internal.tree.KdTreeFactory;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The list of methods, through which every engine is built, saved and opened. */
public final class Engines {
    private static final List<EngineFactory> FAMILIES = List.of(
            new AutoFactory(),
            new FlatFactory(),
            new KdTreeFactory(),
            new BallTreeFactory(),
            new HnswFactory(),
            new IvfFactory(),
            new IvfPqFactory(),
            new LshFactory());

    private Engines() {}

    /** The method of that name, once its settings are checked. */
    public static EngineFactory family(MethodSpec spec) {
        for (EngineFactory family : FAMILIES) {
            if (family.name().equals(spec.name())) {
                family.check(spec);
                return family;
            }
        }
        throw new IllegalArgumentException("there is no method '" + spec.name() + "'; choose from " + names(_ -> true));
    }

    /** Refuses a method that cannot search by this distance, and names those that can. */
    public static void checkPairing(MethodSpec spec, Distance distance) {
        if (!family(spec).supports(distance)) {
            throw new IllegalArgumentException(spec.name() + " does not support the distance " + distance.name()
                    + "; these do: " + names(family -> family.supports(distance)));
        }
    }

    public static Engine build(Rows rows, BuildContext recipe) {
        checkPairing(recipe.spec(), recipe.distance());
        if (rows.size() == 0) {
            return new FlatEngine(rows, recipe.distance());
        }
        EngineFactory family = family(recipe.spec());
        Engine engine = family.build(rows, recipe);
        return family.isExact() ? engine : new AdaptiveEngine(engine, recipe.distance(), null);
    }

    public static void save(Engine engine, Sections sections) {
        engine.save(sections.put("method", engine.spec().toString()));
    }

    public static Engine open(Sections sections, Distance distance) {
        MethodSpec spec = MethodSpec.parse(sections.text("method"));
        EngineFactory family = family(spec);
        Engine engine = family.open(sections, distance, spec);
        return family.isExact() ? engine : AdaptiveEngine.open(engine, distance, sections);
    }

    private static String names(Predicate<EngineFactory> wanted) {
        return FAMILIES.stream().filter(wanted).map(EngineFactory::name).collect(Collectors.joining(", "));
    }
}
