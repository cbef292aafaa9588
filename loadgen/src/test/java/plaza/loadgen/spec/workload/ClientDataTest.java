package plaza.loadgen.spec.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClientDataTest {
    private static final ClientData PLAYERS =
            new ClientData(List.of("name", "token"), List.of(List.of("Ann, \"A\"", "t1"), List.of("Bo", "")));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,token\n\"Ann, \"\"A\"\"\",t1\nBo,\n",
                "\uFEFFPlayers;\r\n;\r\nname;token\r\n\"Ann, \"\"A\"\"\";t1\r\nBo;\r\n"
            })
    void aFileReadsAlikeHoweverItWasSaved(String text) throws IOException {
        assertThat(read(text)).isEqualTo(PLAYERS);
    }

    @Test
    void whatAWorkerIsSentReadsBackTheSame() throws IOException {
        assertThat(read(PLAYERS.format(100))).isEqualTo(PLAYERS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sep=", "sep=;"})
    void aColumnThatIsNamedLikeExcelsNoteReachesAWorker(String column) throws IOException {
        ClientData data = new ClientData(List.of(column), List.of(List.of("Ann"), List.of("Bo")));

        assertThat(read(data.format(100))).isEqualTo(data);
    }

    @ParameterizedTest
    @ValueSource(strings = {" \u001F,\u001A\"\n2\",", "--\nAnn\n"})
    void aHeadingWithNoNameInItIsRefused(String text) {
        assertThatThrownBy(() -> read(text))
                .hasMessageContaining("players.csv:1: This should be a row of column names");
    }

    @Test
    void clientsTakeTheRowsAgainOnceTheyRunOut() {
        assertThat(PLAYERS.rowOf(3)).containsExactly("Bo", "");
    }

    @Test
    void aQuoteThatIsOutOfPlaceInEveryLineIsNamed() {
        assertThatThrownBy(() -> read("\"name\n\"Ann\n"))
                .hasMessageContaining("players.csv:1: A double quote is out of place");
    }

    private ClientData read(String text) throws IOException {
        return ClientData.read(Files.writeString(folder.resolve("players.csv"), text));
    }
}
