package dev.kith.io;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user says about the roles of columns, and the job that they are chosen for. Instances are immutable. */
public final class Roles {
    /** The features are the numeric columns that are not keys. */
    public static final Roles SEARCH = new Roles(false);

    /** As {@link #SEARCH}, but a row counter is no feature, and a text column of categories is one. */
    public static final Roles PREDICTION = new Roles(true);

    final boolean prediction;
    boolean coordinates;

    @Nullable
    String id;

    @Nullable
    String target;

    List<String> columns = List.of();
    List<String> ignored = List.of();
    List<String> categories = List.of();

    private Roles(boolean prediction) {
        this.prediction = prediction;
    }

    /** Names the id column, or with null leaves it to be found. */
    public Roles withId(@Nullable String name) {
        Roles copy = copy();
        copy.id = name;
        return copy;
    }

    /** Names the column to predict, which is then no feature, or with null none. */
    public Roles withTarget(@Nullable String name) {
        Roles copy = copy();
        copy.target = name;
        return copy;
    }

    /** Names the features, in order. With no names, they are left to be found. */
    public Roles withColumns(List<String> names) {
        Roles copy = copy();
        copy.columns = List.copyOf(names);
        return copy;
    }

    /** Names more columns that are not features. */
    public Roles withIgnored(List<String> names) {
        Roles copy = copy();
        copy.ignored = Stream.concat(ignored.stream(), names.stream()).toList();
        return copy;
    }

    /** Names columns that are categorical features, whatever their cells look like. */
    public Roles withCategories(List<String> names) {
        Roles copy = copy();
        copy.categories = List.copyOf(names);
        return copy;
    }

    /** The features that were named, or none if they are left to be found. */
    public List<String> columns() {
        return columns;
    }

    /** Asks for latitude and longitude, in that order whatever the file's, as the haversine metric needs. */
    public Roles withCoordinates() {
        Roles copy = copy();
        copy.coordinates = true;
        return copy;
    }

    private Roles copy() {
        Roles copy = new Roles(prediction);
        copy.coordinates = coordinates;
        copy.id = id;
        copy.target = target;
        copy.columns = columns;
        copy.ignored = ignored;
        copy.categories = categories;
        return copy;
    }
}
