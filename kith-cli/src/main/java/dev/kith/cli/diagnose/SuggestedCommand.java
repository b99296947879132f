package dev.kith.cli.diagnose;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** A command line to suggest. It starts as the user's own, so that it reads the same file in the same way. */
final class SuggestedCommand {
    /** Options that say where the results of one run go. */
    private static final Set<String> OUTPUTS = Set.of("--report", "--output", "--format");

    /** Options that mean something else, or nothing, to any other command. */
    private static final Set<String> OWN = Set.of("--queries", "--sample", "-k");

    private static final Pattern PLAIN = Pattern.compile("[\\w@%+:,./-][\\w@%+:,./=-]*");

    private final String command;
    private final List<String> files;
    private final Map<String, List<String>> options;
    private final Map<String, List<String>> given;

    private SuggestedCommand(
            String command, List<String> files, Map<String, List<String>> options, Map<String, List<String>> given) {
        this.command = command;
        this.files = files;
        this.options = options;
        this.given = given;
    }

    /** A command that reads no file. */
    static SuggestedCommand of(String command) {
        return new SuggestedCommand(command, List.of(), Map.of(), Map.of());
    }

    /** The call that is running. */
    static SuggestedCommand of(CommandSpec spec) {
        Map<String, List<String>> given = new LinkedHashMap<>();
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            if (!OUTPUTS.contains(option.longestName())) {
                given.put(option.longestName(), option.arity().max() == 0 ? List.of() : option.originalStringValues());
            }
        }
        String file =
                spec.positionalParameters().getFirst().originalStringValues().getFirst();
        return new SuggestedCommand(spec.name(), List.of(file(file)), given, given);
    }

    /** Another command on the same data and features. */
    SuggestedCommand as(String other) {
        Map<String, List<String>> kept = new LinkedHashMap<>(options);
        kept.keySet().removeAll(OWN);
        return new SuggestedCommand(other, files, kept, given);
    }

    /** With the user's queries as a second file. */
    SuggestedCommand onQueries() {
        Stream<String> queries =
                given.getOrDefault("--queries", List.of()).stream().map(SuggestedCommand::file);
        return new SuggestedCommand(
                command, Stream.concat(files.stream(), queries).toList(), options, given);
    }

    SuggestedCommand without(String... dropped) {
        Map<String, List<String>> kept = new LinkedHashMap<>(options);
        kept.keySet().removeAll(List.of(dropped));
        return new SuggestedCommand(command, files, kept, given);
    }

    /** With an option as the user gave it, if they did. */
    SuggestedCommand keeping(String option) {
        List<String> values = given.get(option);
        return values == null ? this : withAll(option, values);
    }

    SuggestedCommand with(String option, Object value) {
        return withAll(option, List.of(value.toString()));
    }

    /** Without some more columns. A name with a comma needs an option to itself. */
    SuggestedCommand ignoring(List<String> names) {
        List<String> values = new ArrayList<>(options.getOrDefault("--ignore", List.of()));
        if (names.stream().anyMatch(name -> name.contains(","))) {
            values.addAll(names);
        } else {
            values.add(String.join(",", names));
        }
        return withAll("--ignore", values);
    }

    private static String file(String path) {
        return path.matches("(?s)-.+") ? "./" + path : path;
    }

    private SuggestedCommand withAll(String option, List<String> values) {
        Map<String, List<String>> changed = new LinkedHashMap<>(options);
        changed.put(option, values);
        return new SuggestedCommand(command, files, changed, given);
    }

    /** The words for a POSIX shell. */
    @Override
    public String toString() {
        List<String> words = new ArrayList<>(List.of("kith", command));
        files.forEach(file -> words.add(quote(file)));
        options.forEach((option, values) -> {
            if (values.isEmpty()) {
                words.add(option);
            }
            // After a space, a value that starts with a dash would be taken for another option.
            values.forEach(value -> words.add(option + (value.matches("(?s)-.+") ? "=" : " ") + quote(value)));
        });
        return String.join(" ", words);
    }

    /** A control character must not reach the terminal, so a word with one is spelled with escapes. */
    private static String quote(String word) {
        if (PLAIN.matcher(word).matches()) {
            return word;
        }
        if (word.chars().noneMatch(Character::isISOControl)) {
            return "'" + word.replace("'", "'\\''") + "'";
        }
        return word.codePoints()
                .mapToObj(character -> Character.isISOControl(character) || character == '\'' || character == '\\'
                        ? escape(character)
                        : Character.toString(character))
                .collect(Collectors.joining("", "$'", "'"));
    }

    private static String escape(int character) {
        return character < 0x80 ? "\\%03o".formatted(character) : "\\302\\%03o".formatted(character);
    }
}
