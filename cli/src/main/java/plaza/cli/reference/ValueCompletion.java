package plaza.cli.reference;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.StreamSupport;
import picocli.CommandLine.Model.ArgSpec;
import plaza.engine.internal.support.text.Names;

/**
 * What Tab offers as the value of a flag or argument.
 *
 * @param words single words; one of the form {@code Name=value} is held back until {@code Name=} is typed
 */
record ValueCompletion(List<String> words, boolean files) {
    static ValueCompletion of(ArgSpec argument) {
        Class<?> type = argument.auxiliaryTypes()[0];
        String label = argument.paramLabel();
        return new ValueCompletion(
                wordsOf(argument, type), type == Path.class || label.contains("FILE") || label.equals("JARS"));
    }

    private static List<String> wordsOf(ArgSpec argument, Class<?> type) {
        Iterable<String> candidates = argument.completionCandidates();
        if (candidates == null) {
            return List.of();
        }
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(constant -> Names.of((Enum<?>) constant))
                    .toList();
        }
        return StreamSupport.stream(candidates.spliterator(), false).toList();
    }
}
