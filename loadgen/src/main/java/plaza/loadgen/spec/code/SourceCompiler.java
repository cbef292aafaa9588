package plaza.loadgen.spec.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/** Compiles a source file, and those beside it that it uses, with the JDK's compiler. */
final class SourceCompiler {
    /** Later errors mostly follow from the first ones. */
    private static final int MAX_SHOWN_ERRORS = 10;

    private SourceCompiler() {}

    /** Throws an {@link InputException} that shows the compiler's errors. */
    static CompiledSource compile(JavaCompiler compiler, Path file, List<Path> classpath) {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        String wholeClasspath = Stream.concat(
                        Stream.of(System.getProperty("java.class.path")),
                        classpath.stream().map(Path::toString))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> options = List.of("-g", "-proc:none", "-Xprefer:source", "-cp", wholeClasspath);
        try (SourceFiles files =
                new SourceFiles(compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8), file)) {
            files.compiled.sources().put(file, SourceFiles.read(file));
            JavacTask task = (JavacTask)
                    compiler.getTask(Writer.nullWriter(), files, diagnostics, options, null, List.of(files.main));
            for (CompilationUnitTree unit : task.parse()) {
                files.mainPackage = Objects.toString(unit.getPackageName(), "");
            }
            requireNoErrors(file, diagnostics);
            task.generate();
            requireNoErrors(file, diagnostics);
            return files.compiled;
        } catch (IOException failure) {
            throw new InputException(
                    "Cannot compile " + TextFiles.nameOf(file) + ": " + TextFiles.reasonFor(failure) + ".", failure);
        } catch (RuntimeException wrapper) { // The compiler wraps what a file that it cannot read throws.
            throw wrapper.getCause() instanceof InputException unreadable ? unreadable : wrapper;
        }
    }

    private static void requireNoErrors(Path file, DiagnosticCollector<JavaFileObject> diagnostics) {
        String errors = diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .limit(MAX_SHOWN_ERRORS)
                .flatMap(error -> describe(error).lines())
                .map(line -> "\n    " + PlainText.of(line.replace('\t', ' ')))
                .collect(Collectors.joining());
        if (!errors.isEmpty()) {
            throw new InputException(TextFiles.nameOf(file) + " does not compile:" + errors);
        }
    }

    /** The place, the message, and the line with a mark under the fault. */
    private static String describe(Diagnostic<? extends JavaFileObject> error) {
        String message = error.getMessage(Locale.ROOT);
        if (!(error.getSource() instanceof SourceFiles.Source source) || error.getPosition() == Diagnostic.NOPOS) {
            return message;
        }
        String text = source.getCharContent(true);
        int position = (int) Math.min(error.getPosition(), text.length());
        int lineStart = text.lastIndexOf('\n', position - 1) + 1;
        String line = text.substring(lineStart).lines().findFirst().orElse("");
        return "%s:%s: %s\n%s\n%s^"
                .formatted(
                        source.path.getFileName(),
                        error.getLineNumber(),
                        message,
                        line,
                        " ".repeat(position - lineStart));
    }
}
