import org.jspecify.annotations.NullMarked;

/** Reading and writing tables and vector files. Start at {@link dev.kith.io.Table}. */
@NullMarked
module dev.kith.io {
    requires transitive dev.kith;
    requires ch.randelshofer.fastdoubleparser;
    requires com.fasterxml.jackson.core;
    requires com.ibm.icu;
    requires dev.hardwood.core;
    requires io.jhdf;
    requires java.logging;
    requires org.apache.arrow.format;
    requires org.apache.commons.compress;
    requires org.dhatim.fastexcel.reader;
    requires flatbuffers.java;

    exports dev.kith.io;
    exports dev.kith.io.note;
}
