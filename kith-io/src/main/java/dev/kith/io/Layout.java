package dev.kith.io;

import dev.kith.Precision;
import dev.kith.Vectors;
import dev.kith.io.internal.cell.BitCells;
import dev.kith.io.internal.source.MessageText;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names, places and kinds of a table's features: all that is needed to find them in another file. */
public final class Layout {
    private static final String VERSION = "1";

    /** A feature. Its name is empty if it had no header, and its kind is TEXT if it holds categories. */
    record Feature(String name, int position, Column.Kind kind, int width) {}

    final boolean named;
    final int columns;
    final String id;
    final String target;
    final List<Feature> features;

    private Layout(boolean named, int columns, String id, String target, List<Feature> features) {
        this.named = named;
        this.columns = columns;
        this.id = id;
        this.target = target;
        this.features = List.copyOf(features);
    }

    static Layout of(Features chosen) {
        List<Feature> features = new ArrayList<>();
        for (Column column : chosen.numeric()) {
            Column.Kind kind = column.kind() == Column.Kind.TEXT ? Column.Kind.NUMBER : column.kind();
            features.add(new Feature(column.name(), column.position, kind, column.width()));
        }
        for (Column column : chosen.categorical()) {
            features.add(new Feature(column.name(), column.position, Column.Kind.TEXT, 1));
        }
        Table table = chosen.table();
        String id = chosen.id().isPresent() ? chosen.id().get().field.name() : "";
        String target =
                chosen.target().isPresent() ? chosen.target().get().field.name() : "";
        return new Layout(table.hasHeader(), table.columns().size(), id, target, features);
    }

    /** The layout of points whose columns have no names. */
    public static Layout unnamed(int dimensions) {
        return numbers(false, Collections.nCopies(dimensions, ""));
    }

    /** The layout of points with a name for each column. */
    public static Layout named(List<String> names) {
        return numbers(true, names);
    }

    /** The layout of named columns of numbers, followed by named columns of categories. */
    public static Layout named(List<String> numeric, List<String> categorical) {
        List<Feature> features = new ArrayList<>(named(numeric).features);
        for (String name : categorical) {
            features.add(new Feature(name, features.size(), Column.Kind.TEXT, 1));
        }
        return new Layout(true, features.size(), "", "", features);
    }

    private static Layout numbers(boolean named, List<String> names) {
        List<Feature> features = new ArrayList<>();
        for (String name : names) {
            features.add(new Feature(name, features.size(), Column.Kind.NUMBER, 1));
        }
        return new Layout(named, names.size(), "", "", features);
    }

    /** The dimensions of the numeric features. */
    public int dimensions() {
        int dimensions = 0;
        for (Feature feature : features) {
            dimensions += feature.kind == Column.Kind.TEXT ? 0 : feature.width;
        }
        return dimensions;
    }

    /**
     * The point that a hash spells, in hexadecimal digits or in zeros and ones. It is empty unless the text has a bit
     * for each dimension.
     */
    public Optional<Vectors> hash(String text) {
        return Stream.of(BitCells.values())
                .flatMap(spelling -> Stream.ofNullable(spelling.pack(text, dimensions())))
                .map(bytes -> Vectors.of(bytes, dimensions(), Precision.BIT))
                .findFirst();
    }

    /** One line of text to store, which {@link #decode} reads in every later version. */
    public String encode() {
        StringJoiner text = new StringJoiner(" ");
        text.add(String.join(",", VERSION, String.valueOf(named), String.valueOf(columns), escape(id), escape(target)));
        for (Feature feature : features) {
            text.add(escape(feature.name) + "," + feature.position + "," + feature.kind + "," + feature.width);
        }
        return text.toString();
    }

    /** Reads what {@link #encode} wrote. Other text is refused with an {@link IllegalArgumentException}. */
    public static Layout decode(String text) {
        String[] parts = text.split(" ", -1);
        String[] head = parts[0].split(",", -1);
        if (head.length != 5 || !head[0].equals(VERSION)) {
            throw new IllegalArgumentException("not a layout of columns: " + MessageText.quote(text));
        }
        int columns = Integer.parseInt(head[2]);
        List<Feature> features = new ArrayList<>();
        for (int i = 1; i < parts.length; i++) {
            String[] part = parts[i].split(",", -1);
            int position = part.length == 4 ? Integer.parseInt(part[1]) : -1;
            if (position < 0 || position >= columns) {
                throw new IllegalArgumentException("not a column of a layout: " + MessageText.quote(parts[i]));
            }
            features.add(
                    new Feature(unescape(part[0]), position, Column.Kind.valueOf(part[2]), Integer.parseInt(part[3])));
        }
        return new Layout(Boolean.parseBoolean(head[1]), columns, unescape(head[3]), unescape(head[4]), features);
    }

    private static String escape(String name) {
        return URLEncoder.encode(name, StandardCharsets.UTF_8);
    }

    private static String unescape(String text) {
        return URLDecoder.decode(text, StandardCharsets.UTF_8);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Layout that && encode().equals(that.encode());
    }

    @Override
    public int hashCode() {
        return encode().hashCode();
    }

    @Override
    public String toString() {
        return named
                ? MessageText.list(features.stream().map(Feature::name).toList())
                : MessageText.count(features.size(), "unnamed column");
    }
}
