package dev.kith.cli.frame;

import dev.kith.io.DataException;
import dev.kith.io.Features;
import dev.kith.io.note.Remedy;

/** Names the options that settle what the library reports about a file. */
public final class RemedyOptions {
    private RemedyOptions() {}

    /** The fault's message, with the remedy in terms of options. */
    public static String message(DataException fault) {
        return fault.problem()
                + fault.remedy().map(remedy -> "; " + advice(remedy)).orElse("");
    }

    /** The one line on what was read, with the option that overrides each guess. */
    public static String summary(Features features) {
        return features.describe(note -> note.text()
                + switch (note.topic()) {
                    case ENCODING -> " (or set --encoding)";
                    case HEADER -> " (or say --header)";
                    case ARRAY -> " (or choose with --array)";
                    case ORIENT -> " (or set --orient)";
                    case TITLE, OTHER -> "";
                });
    }

    private static String advice(Remedy remedy) {
        return switch (remedy) {
            case CORRECT_CELL -> "correct it, or --ignore the column";
            case CONVERT_UNIT -> "convert it, or --ignore the column";
            case CORRECT_MARK -> "correct it, or set the mark with --decimal";
            case DECIMAL -> "settle it with --decimal . or --decimal ,";
            case DECIMAL_OR_SEPARATOR -> "settle it with --decimal , or --separator ,";
            case DATE_ORDER -> "settle it with --day-first or --month-first";
            case ENCODING -> "if it is text, name its encoding with --encoding";
            case HEADER -> "say --header or --no-header";
            case ARRAY -> "choose one with --array";
            case ORIENT -> "settle it with --orient index or --orient columns";
            case BITS -> "if they are hashes or packed bits, add --bits";
            case COLUMNS -> "choose with --columns";
            case COORDINATES -> "name the two with --columns";
        };
    }
}
