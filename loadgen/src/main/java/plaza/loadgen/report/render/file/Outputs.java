package plaza.loadgen.report.render.file;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.spec.document.TextFiles;

/** Where a command's result goes. It is checked before the run, so that no run is spent on a path that cannot be written. */
public final class Outputs {
    private static final String STDOUT = "-";

    private final List<FileOutput> files = new ArrayList<>();

    /** What takes the summary's place on standard output, if anything does. */
    private @Nullable Format onStdout;

    private record FileOutput(OutputFile file, Format format) {}

    private Outputs() {}

    /**
     * Checks {@code --json} and {@code --out}. A path of {@code -} is JSON on standard output, and {@code -.csv} is CSV.
     *
     * @param formats those that the command can write
     * @throws InputException if a path names no such format or cannot be written
     */
    public static Outputs check(boolean json, List<Path> paths, Set<Format> formats) {
        Outputs outputs = new Outputs();
        outputs.onStdout = json ? Format.JSON : null;
        for (Path path : paths) {
            Format format = path.toString().equals(STDOUT) ? Format.JSON : formatOf(path, formats);
            if (path.toString().equals(STDOUT) || path.toString().equalsIgnoreCase(STDOUT + format.extension())) {
                outputs.claimStdout(format);
            } else {
                outputs.files.add(new FileOutput(OutputFile.check(path), format));
            }
        }
        return outputs;
    }

    /** Throws an {@link InputException} if writing would destroy {@code input}. */
    public void checkKeeps(Path input) {
        if (files.stream().anyMatch(output -> output.file().isSameAs(input))) {
            throw new InputException("--out would replace " + TextFiles.nameOf(input)
                    + ", which this command reads. Name another file.");
        }
    }

    /** Whether standard output carries a document for a program, in place of the summary. */
    public boolean claimsStdout() {
        return onStdout != null;
    }

    /**
     * Writes every file and then standard output, which may be a pipe that has closed. A file that cannot be written does
     * not keep the result from the others: its {@link InputException} is thrown last.
     */
    public void write(Result result, PrintWriter out, Style style) {
        List<String> failures = new ArrayList<>();
        for (FileOutput output : files) {
            try {
                output.file().write(result.render(output.format()));
            } catch (InputException failure) {
                failures.add(failure.getMessage());
            }
        }
        out.print(onStdout == null ? result.summary(style) : result.render(onStdout));
        out.flush();
        if (!failures.isEmpty()) {
            throw new InputException(String.join(" ", failures));
        }
    }

    private void claimStdout(Format format) {
        if (onStdout != null && onStdout != format) {
            throw new InputException("Standard output cannot carry both " + onStdout + " and " + format
                    + ". Write one of them to a file.");
        }
        onStdout = format;
    }

    private static Format formatOf(Path path, Set<Format> formats) {
        String name = path.toString().toLowerCase(Locale.ROOT);
        return formats.stream()
                .filter(format -> name.endsWith(format.extension()))
                .findFirst()
                .orElseThrow(() -> new InputException("Cannot tell which format to write to "
                        + PlainText.of(path.toString()) + ". End its name in one of: "
                        + formats.stream().sorted().map(Format::extension).collect(Collectors.joining(", ")) + "."));
    }
}
