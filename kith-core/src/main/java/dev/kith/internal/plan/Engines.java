package dev.kith.internal.plan;

import dev.kith.internal.engine.BuildContext;
import dev.kith.internal.engine.DistinctEngine;
import dev.kith.internal.engine.Engine;
import dev.kith.internal.engine.EngineFactory;
import dev.kith.internal.engine.MethodSpec;
import dev.kith.internal.flat.FlatEngine;
import dev.kith.internal.flat.FlatFactory;
import dev.kith.internal.graph.HnswFactory;
import dev.kith.internal.ivf.IvfFactory;
import dev.kith.internal.ivf.IvfPqFactory;
import dev.kith.internal.kernel.RowEncoding;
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
    private static final List<EngineFactory> FACTORIES = List.of(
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
    public static EngineFactory factory(MethodSpec spec) {
        for (EngineFactory factory : FACTORIES) {
            if (factory.name().equals(spec.name())) {
                factory.check(spec);
                return factory;
            }
        }
        throw new IllegalArgumentException("there is no method '" + spec.name() + "'; choose from " + names(_ -> true));
    }

    /** Refuses a method that cannot search by this distance, and names those that can. */
    public static void checkPairing(MethodSpec spec, Distance distance) {
        if (!factory(spec).supports(distance)) {
            throw new IllegalArgumentException(spec.name() + " does not support the distance " + distance.name()
                    + "; these do: " + names(factory -> factory.supports(distance)));
        }
    }

    /** Refuses a method that cannot hold rows of this encoding. */
    public static void checkEncoding(MethodSpec spec, RowEncoding encoding) {
        String name = spec.name();
        if (encoding.isSparse() && !name.equals("auto") && !name.equals("scan")) {
            throw new IllegalArgumentException(
                    name + " needs dense rows; sparse rows are searched exactly, by auto or scan");
        }
        if (encoding == RowEncoding.BIT && name.equals("kd-tree")) {
            throw new IllegalArgumentException(
                    "kd-tree cannot hold packed bits; they are searched exactly by auto or scan");
        }
    }

    public static Engine build(Rows rows, BuildContext context) {
        checkEncoding(context.spec(), rows.encoding());
        checkPairing(context.spec(), context.distance());
        if (rows.size() == 0) {
            return new FlatEngine(rows, context.distance());
        }
        EngineFactory factory = factory(context.spec());
        return DistinctEngine.build(rows, context, factory.minCopies(context.distance()), distinct -> {
            // The method that auto chooses sets long rows apart itself, within its copies, as open expects.
            Engine engine = factory instanceof AutoFactory
                    ? factory.build(distinct, context)
                    : LongRowsEngine.build(factory, distinct, context);
            return factory.isExact() ? engine : new AdaptiveEngine(engine, context.distance(), null);
        });
    }

    public static void save(Engine engine, Sections sections) {
        engine.save(sections.put("method", engine.spec().toString()));
    }

    /** Whether an engine is stored in a layout of an earlier release, and must be built anew from its {@code rows}. */
    public static boolean mustRebuild(Sections sections) {
        return factory(MethodSpec.parse(sections.text("method"))).mustRebuild(sections);
    }

    public static Engine open(Sections sections, Distance distance) {
        MethodSpec spec = MethodSpec.parse(sections.text("method"));
        EngineFactory factory = factory(spec);

        Engine engine = LongRowsEngine.open(factory.open(sections, distance, spec), distance, sections);
        return DistinctEngine.open(
                factory.isExact() ? engine : AdaptiveEngine.open(engine, distance, sections), sections);
    }

    private static String names(Predicate<EngineFactory> wanted) {
        return FACTORIES.stream().filter(wanted).map(EngineFactory::name).collect(Collectors.joining(", "));
    }
}
