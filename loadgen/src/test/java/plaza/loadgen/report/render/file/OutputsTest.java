package plaza.loadgen.report.render.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.render.terminal.Style;

class OutputsTest {
    private static final RunResult RESULT = new RunResult(Reports.of(Reports.frames(1000)));

    private final StringWriter out = new StringWriter();
    private final Path folder;

    OutputsTest(@TempDir Path folder) {
        this.folder = folder;
    }

    private static Outputs check(boolean json, Path... paths) {
        return Outputs.check(json, List.of(paths), EnumSet.allOf(Format.class));
    }

    @Test
    void checkingLeavesTheFolderAsItWas() throws IOException {
        Path earlier = Files.writeString(folder.resolve("run.json"), "earlier");

        check(false, earlier, folder.resolve("new.HTML"));

        assertThat(earlier).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("run.json");
    }

    @Test
    void aPathThatCannotBeWrittenIsFoundByTheCheck() throws IOException {
        Path directory = Files.createDirectory(folder.resolve("a.json"));

        assertThatThrownBy(() -> check(false, directory)).hasMessageContaining("it is a folder");
        assertThatThrownBy(() -> check(false, folder.resolve("missing/run.json")))
                .hasMessageContaining("no such file or folder");
        assertThatThrownBy(() -> check(false, folder.resolve("x".repeat(300) + ".json")))
                .hasMessageContaining("Cannot write");
        assertThatThrownBy(() -> check(false, folder.resolve("run.txt")))
                .hasMessageContaining(".json, .html, .hlog, .csv, .xml");
        assertThatThrownBy(() -> check(true, Path.of("-.csv"))).hasMessageContaining("both JSON and CSV");
    }

    @Test
    void aFileThatFailsLateDoesNotCostTheOthers() throws IOException {
        Path gone = Files.createDirectory(folder.resolve("gone"));
        Outputs outputs = check(false, gone.resolve("run.csv"), folder.resolve("run.json"));
        Files.delete(gone);

        assertThatThrownBy(() -> outputs.write(RESULT, new PrintWriter(out), Style.PLAIN))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("run.csv");
        assertThat(folder.resolve("run.json")).hasContent(RESULT.render(Format.JSON));
        assertThat(out.toString()).startsWith("VALID");
    }

    @Test
    void aLinkStaysALink() throws IOException {
        Path file = Files.writeString(folder.resolve("1.json"), "earlier");
        Path link = Files.createSymbolicLink(folder.resolve("latest.json"), file);

        check(false, link).write(RESULT, new PrintWriter(out), Style.PLAIN);

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent(RESULT.render(Format.JSON));
    }

    @Test
    void aDashPutsOneDocumentInPlaceOfTheSummary() {
        check(true, Path.of("-")).write(RESULT, new PrintWriter(out), Style.PLAIN);

        assertThat(out).hasToString(RESULT.render(Format.JSON));
    }
}
