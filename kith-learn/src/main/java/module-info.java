import org.jspecify.annotations.NullMarked;

/** Prediction from nearest neighbours. Start at {@link dev.kith.learn.Knn}. */
@NullMarked
module dev.kith.learn {
    requires transitive dev.kith;
    requires transitive dev.kith.io;
    requires ejml.core;
    requires java.management;
    requires ejml.ddense;
    requires static transitive org.jspecify;

    exports dev.kith.learn;
    exports dev.kith.learn.compare;
    exports dev.kith.learn.curse;
    exports dev.kith.learn.diagnose;
    exports dev.kith.learn.impute;
    exports dev.kith.learn.outlier;
    exports dev.kith.learn.table;
    exports dev.kith.learn.treat;
}
