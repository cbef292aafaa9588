package plaza.loadgen.spec.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "UTF-8,false",
        "UTF-8,true",
        "UTF-16LE,true",
        "UTF-16LE,false",
        "UTF-16BE,true",
        "UTF-16BE,false",
        "UTF-32LE,true",
        "windows-1252,false"
    })
    void everyCommonEncodingReadsAlike(Charset charset, boolean isMarked) throws IOException {
        Path file = Files.writeString(folder.resolve("f"), (isMarked ? "\uFEFF" : "") + "café €\r\nb\rc\n", charset);
        assertThat(TextFiles.read(file, 1000)).isEqualTo("café €\nb\nc\n");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,§42/bob/", "windows-1252,Núñez;pw0/Größe;pw1/", "windows-1252,päßwörd;pw0/björn;pw1/"})
    void aShortListOfNamesIsNotTakenForAnotherAlphabet(Charset charset, String names) throws IOException {
        String text = names.replace('/', '\n');
        assertThat(TextFiles.read(Files.writeString(folder.resolve("f"), text, charset), 1000))
                .isEqualTo(text);
    }

    @Test
    void whatCannotBeReadSaysWhy() throws IOException {
        Path binary = Files.write(folder.resolve("zip"), new byte[] {'P', 'K', 3, 4, 0, 0, 8, 8});
        assertThatThrownBy(() -> TextFiles.read(binary, 8)).hasMessageContaining("zip: it is not text");
        assertThatThrownBy(() -> TextFiles.read(binary, 7)).hasMessageContaining("limit of 7B");
        assertThatThrownBy(() -> TextFiles.read(folder, 8)).hasMessageContaining("it is a folder");
        assertThatThrownBy(() -> TextFiles.read(folder.resolve("gone"), 8)).hasMessageContaining("no such file");
    }

    @Test
    void aDashIsStandardInputUnderTheSameLimit() {
        InputStream before = System.in;
        try {
            System.setIn(new ByteArrayInputStream("piped".getBytes(UTF_8)));
            assertThat(TextFiles.read(Path.of("-"), 5)).isEqualTo("piped");
            System.setIn(new ByteArrayInputStream("piped".getBytes(UTF_8)));
            assertThatThrownBy(() -> TextFiles.read(Path.of("-"), 4))
                    .hasMessageContaining("standard input: it is larger");
        } finally {
            System.setIn(before);
        }
    }

    @Test
    void filesThatWereSavedDifferentlyAndThenJoinedReadAlike() throws IOException {
        Path file = Files.writeString(folder.resolve("f"), "café\r\n", Charset.forName("windows-1252"));
        Files.writeString(file, "\uFEFFcafé\n", StandardOpenOption.APPEND);
        assertThat(TextFiles.read(file, 1000)).isEqualTo("café\ncafé\n");
    }

    @ParameterizedTest
    @CsvSource({"0,it is not text", "65,standard input:1: This line is longer than the limit of 80"})
    void anEndlessStreamIsRefusedAtItsFirstFaultAndNotReadOn(int value, String message) {
        InputStream before = System.in;
        try {
            System.setIn(new InputStream() {
                private int given;

                @Override
                public int read() {
                    assertThat(given++).isLessThan(100_000);
                    return value;
                }
            });
            assertThatThrownBy(() -> TextFiles.forEachLine(Path.of("-"), Long.MAX_VALUE, 80, (line, number) -> {}))
                    .hasMessageContaining(message);
        } finally {
            System.setIn(before);
        }
    }
}
