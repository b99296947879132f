package dev.kith;

import dev.kith.kernel.Element;

/** How coordinates are stored. Distances are computed in double precision either way. */
public enum Precision {
    /** 32 bits a coordinate. */
    FLOAT,
    /** 64 bits a coordinate. */
    DOUBLE;

    Element element() {
        return this == FLOAT ? Element.FLOAT : Element.DOUBLE;
    }

    static Precision of(Element element) {
        return element == Element.FLOAT ? FLOAT : DOUBLE;
    }
}
