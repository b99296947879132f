package dev.kith.learn.internal.file;

import dev.kith.internal.store.Sections;
import java.util.List;

/** A list of texts in two sections: their lengths in UTF-16 units, and all of them run together. */
final class TextLists {
    private TextLists() {}

    static void put(Sections sections, String name, List<String> texts) {
        sections.put(name + "/lengths", texts.stream().mapToInt(String::length).toArray())
                .put(name + "/text", String.join("", texts));
    }

    static List<String> get(Sections sections, String name) {
        String joined = sections.text(name + "/text");
        int[] lengths = sections.ints(name + "/lengths");
        String[] texts = new String[lengths.length];
        for (int i = 0, start = 0; i < texts.length; start += lengths[i++]) {
            texts[i] = joined.substring(start, start + lengths[i]);
        }
        return List.of(texts);
    }
}
