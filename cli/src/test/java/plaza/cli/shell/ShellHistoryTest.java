package plaza.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.terminal.impl.DumbTerminal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShellHistoryTest {
    @Test
    void aLineThatMayHoldASecretIsRecalledAndNotSaved(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("history");
        ShellHistory history = new ShellHistory();
        history.attach(LineReaderBuilder.builder()
                .terminal(new DumbTerminal(InputStream.nullInputStream(), OutputStream.nullOutputStream()))
                .variable(LineReader.HISTORY_FILE, file)
                .build());

        List.of(
                        "connect ws://h/?key=hush",
                        "connect ws://ann:hush@h",
                        "connect ws://h -H 'Cookie: hush'",
                        "loadgen --header=Cookie:hush",
                        "connect @url --header-file headers")
                .forEach(history::add);
        history.save();

        assertThat(history.size()).isEqualTo(5);
        assertThat(Files.readAllLines(file)).singleElement().asString().endsWith("connect @url --header-file headers");
    }
}
