package plaza.cli.flags;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/** Reads a file that has one secret on each line. */
final class SecretLines {
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_VALUES = 1000;

    private SecretLines() {}

    /** Skips empty lines and comments, and throws {@link InputException} if that leaves none. */
    static <T> List<T> read(Path file, String what, Function<String, T> parser) {
        List<String> lines =
                TextFiles.read(file, MAX_BYTES).lines().map(String::strip).toList();
        List<T> values = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
                    values.add(parser.apply(lines.get(i)));
                }
                if (values.size() > MAX_VALUES) {
                    throw new InputException("A file holds at most " + MAX_VALUES + " " + what + "s. Give fewer.");
                }
            } catch (InputException mistake) {
                throw mistake.at(file + ":" + (i + 1));
            }
        }
        if (values.isEmpty()) {
            throw new InputException(file + " has no " + what + ". Write one on each line.");
        }
        return values;
    }
}
