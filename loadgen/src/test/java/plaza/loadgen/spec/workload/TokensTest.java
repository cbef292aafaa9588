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

class TokensTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ann\nb\"o",
                "Token\r\nann\r\nb\"o\r\n",
                "\"access_token\"\n\"ann\"\n\"\"\n\"b\"\"o\"\n",
                "\u00A0ann\t\n,,\n;\nb\"o\u00A0\n\u001A"
            })
    void everySpellingOfTwoTokensReadsAlike(String text) throws IOException {
        assertThat(read(text)).containsExactly("ann", "b\"o");
    }

    @Test
    void aLoneTokenIsNeverTakenForAHeading() throws IOException {
        assertThat(read("token\n")).containsExactly("token");
    }

    @Test
    void aRefusalGivesTheLineAndNeverTheToken() {
        assertThatThrownBy(() -> read("ann\n\nbo\tsecret"))
                .hasMessageContaining("logins:3: ")
                .hasMessageNotContaining("secret");
    }

    @Test
    void moreTokensThanAnyRunHasClientsAreRefused() {
        assertThatThrownBy(() -> read("t\n".repeat(Stages.MAX_CLIENTS + 2))).hasMessageContaining("Give fewer tokens");
    }

    private List<String> read(String text) throws IOException {
        return Tokens.readAll(Files.writeString(folder.resolve("logins"), text));
    }
}
