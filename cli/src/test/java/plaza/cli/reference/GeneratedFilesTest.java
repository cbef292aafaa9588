package plaza.cli.reference;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import picocli.CommandLine.Model.CommandSpec;
import plaza.cli.command.Commands;

/** Holds the committed reference to the code. {@code bin/regenerate} runs it with a property that rewrites the files. */
class GeneratedFilesTest {
    private static final Path ROOT = Path.of("..");
    private static final Path MAN = ROOT.resolve("man/man1");
    private static final Map<Path, String> EXPECTED = new LinkedHashMap<>();

    @BeforeAll
    static void generate() throws IOException {
        CommandSpec model = Commands.ALL.model();
        EXPECTED.put(ROOT.resolve("docs/options.md"), OptionsPage.markdown());
        for (Shell shell : Shell.values()) {
            EXPECTED.put(ROOT.resolve("completions").resolve(shell.fileName()), shell.completionScript(model));
        }
        ManPages.of(model).forEach((name, page) -> EXPECTED.put(MAN.resolve(name), page));
        if (Boolean.getBoolean("plaza.regenerate")) {
            rewrite();
        }
    }

    @Test
    void generatedFilesAreCurrent() throws IOException {
        for (Map.Entry<Path, String> file : EXPECTED.entrySet()) {
            assertThat(Files.exists(file.getKey()) ? Files.readString(file.getKey()) : "")
                    .withFailMessage("%s is out of date. Run bin/regenerate.", ROOT.relativize(file.getKey()))
                    .isEqualTo(file.getValue());
        }
    }

    @Test
    void noManualPageOutlivesItsCommand() throws IOException {
        assertThat(manualPages()).as("Run bin/regenerate.").isSubsetOf(EXPECTED.keySet());
    }

    private static void rewrite() throws IOException {
        Files.createDirectories(MAN);
        for (Path page : manualPages()) {
            Files.delete(page);
        }
        for (Map.Entry<Path, String> file : EXPECTED.entrySet()) {
            Files.createDirectories(file.getKey().getParent());
            Files.writeString(file.getKey(), file.getValue());
        }
    }

    private static List<Path> manualPages() throws IOException {
        try (Stream<Path> pages = Files.list(MAN)) {
            return pages.toList();
        }
    }
}
