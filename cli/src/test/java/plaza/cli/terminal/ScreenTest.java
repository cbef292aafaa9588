package plaza.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.jline.utils.ScreenTerminal;
import org.junit.jupiter.api.Test;

class ScreenTest {
    private final ByteArrayOutputStream sent = new ByteArrayOutputStream();
    private final Screen screen = new Screen(new PrintStream(sent, true, UTF_8));

    /** What a small terminal shows after all that was sent to it. */
    private List<String> shown() {
        ScreenTerminal terminal = new ScreenTerminal(20, 6);
        terminal.write(sent.toString(UTF_8).replace("\n", "\r\n"));
        return terminal.toString()
                .stripTrailing()
                .lines()
                .map(String::stripTrailing)
                .toList();
    }

    @Test
    void pinnedLinesReplaceTheOnesBefore() {
        screen.pin(List.of("a long line", "two", "three"));
        screen.pin(List.of("short"));

        assertThat(shown()).containsExactly("", "short");
    }

    @Test
    void textFromEitherStreamGoesAboveThePinnedLines() throws IOException {
        screen.pin(List.of("pinned"));
        screen.println("warning");
        screen.above(sent).write("result\n".getBytes(UTF_8));

        assertThat(shown()).containsExactly("warning", "result", "", "pinned");
    }

    @Test
    void halfALineIsNotDrawnOver() {
        screen.print("half");
        screen.flush();
        screen.pin(List.of("pinned"));
        screen.println(" a line");

        assertThat(shown()).containsExactly("half a line", "", "pinned");
    }

    @Test
    void unpinningLeavesOnlyTheText() {
        screen.println("before");
        screen.pin(List.of("one", "two"));
        screen.pin(List.of());
        screen.println("after");

        assertThat(shown()).containsExactly("before", "after");
    }

    @Test
    void thereIsNoPanelWithoutATerminal() {
        assertThat(Panel.on(new PrintWriter(new StringWriter()))).isEmpty();
    }
}
