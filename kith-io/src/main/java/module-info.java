import org.jspecify.annotations.NullMarked;

/** Reading and writing tables and vector files. Start at {@link dev.kith.io.Table}. */
@NullMarked
module dev.kith.io {
    requires transitive dev.kith;
    requires ch.randelshofer.fastdoubleparser;
    requires com.fasterxml.jackson.core;
    requires com.github.albfernandez.juniversalchardet;
    requires dev.hardwood.core;
    requires io.jhdf;
    requires java.logging;

    exports dev.kith.io;
    exports dev.kith.io.note;
}
