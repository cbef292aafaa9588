package plaza.cli.reference;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.StreamSupport;
import picocli.CommandLine.Model.ArgSpec;

/**
 * What Tab offers as the value of a flag or argument.
 *
 * @param words single words; one of the form {@code Name=value} is held back until {@code Name=} is typed
 */
public record ValueCompletion(List<String> words, boolean files) {
    public static ValueCompletion of(ArgSpec argument) {
        Class<?> type = argument.auxiliaryTypes()[0];
        String label = argument.paramLabel();
        return new ValueCompletion(
                wordsOf(argument, type), type == Path.class || label.contains("FILE") || label.equals("JARS"));
    }

    private static List<String> wordsOf(ArgSpec argument, Class<?> type) {
        Iterable<String> candidates = Objects.requireNonNullElse(argument.completionCandidates(), List.of());
        return StreamSupport.stream(candidates.spliterator(), false)
                .map(word -> type.isEnum() ? word.toLowerCase(Locale.ROOT) : word)
                .toList();
    }
}
