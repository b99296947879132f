import org.jspecify.annotations.NullMarked;

/** Prediction from nearest neighbours. Start at {@link dev.kith.learn.Knn}. */
@NullMarked
module dev.kith.learn {
    requires transitive dev.kith;
    requires static transitive org.jspecify;

    exports dev.kith.learn;
}
