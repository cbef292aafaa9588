package plaza.loadgen.spec.server;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/** Class paths as {@code java -cp} writes them, {@code lib/*} included. */
public final class Classpaths {
    private Classpaths() {}

    /** The jars and folders that the text names, each of which must exist. */
    public static List<Path> parse(String classpath) {
        return parse(classpath, Path.of(""));
    }

    static List<Path> parse(String classpath, Path folder) {
        return Arrays.stream(classpath.split(File.pathSeparator))
                .filter(entry -> !entry.isBlank())
                .flatMap(entry -> expand(entry, folder).stream())
                .toList();
    }

    static String format(List<Path> classpath) {
        return classpath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }

    private static List<Path> expand(String entry, Path folder) {
        if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
            return jarsIn(folder.resolve(entry.substring(0, entry.length() - 1)));
        }
        Path path = folder.resolve(entry);
        if (!Files.exists(path)) {
            throw new InputException("There is no jar or folder at " + PlainText.of(path.toString()) + ".");
        }
        return List.of(path);
    }

    private static List<Path> jarsIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw new InputException(
                    "Cannot list " + TextFiles.nameOf(folder) + ": " + TextFiles.reasonFor(failure) + ".", failure);
        }
    }
}
