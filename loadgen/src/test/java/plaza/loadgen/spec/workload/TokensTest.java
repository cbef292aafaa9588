package plaza.loadgen.spec.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TokensTest {
    @TempDir
    Path folder;

    private final List<String> warnings = new ArrayList<>();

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

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bot0,pw0\nbot1,pw1",
                "bot0,pw0,,\nbot1,pw1,,",
                "```csv\nbot0,pw0\nbot1,pw1\n```",
                "\"bot0\",\"pw0\"\n\"bot1\",\"pw1\"",
                "bot0,\"pw0\"\nbot1,\"pw1\"",
                "username,password\nbot0,pw0\nbot1,pw1",
                "\"User Name\";\"Kennwort\"\n\"bot0\";\"pw0\"\n\"bot1\";\"pw1\"",
                "sep=;\nLoad test accounts;;\nMarch;;\n;;\nUser;Password;\nbot0;pw0;\n;;\nbot1;pw1;",
                "\tE-mail\tpassword\n0\tbot0\tpw0\n1\tbot1\tpw1",
                "# made by a script\nuser | pass\nbot0 | pw0\nuser | pass\nbot1 | pw1",
                "Logins\nExported on 3 May\nlogin\nbot0,pw0\n\"bot1,pw1\""
            })
    void everySpellingOfATableOfLoginsReadsAlike(String text) throws IOException {
        assertThat(read(text)).containsExactly("bot0,pw0", "bot1,pw1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ann/bo/cy",
                "Ann Lee/Bo Yin/Cy Ray",
                "user1/user2/user3",
                "ann;a/bo;b/cy;c",
                "admin,password/root,password/guest,password",
                "{\"user\":\"ann\",\"token\":\"\"}/{\"user\": \"bo\"}/{}",
                "[\"ann\",\"a\",1]/[\"bo\",\"b\",2]"
            })
    void linesThatAreAlikeAreLoginsAsTheyStand(String lines) throws IOException {
        assertThat(read(lines.replace('/', '\n'))).containsExactly(lines.split("/"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
    Benutzer;Kennwort/bot0;pw0/bot1;pw1    | 1: This line could be a heading
    Spieler/ann/bo                         | 1: This line could be a heading
    Accounts of 3 May/bot0/bot1            | 1: This line could be a heading
    export-2/ann,a/bo,b                    | 1: This line could be a heading
    user/admin/guest                       | 1: This line could be a heading
    ann/token/bo                           | 2: This line could be a heading
    id,token/1,abc/2,def                   | 1: A login could be the token alone or the whole row
    user,password/ann,a,b/bo,c             | 2: This row has 3 values under 2 headings
    user,password/ann/bo,c                 | 2: This row has 1 values under 2 headings
    login/"ann/a"/bo                       | 2: A double quote is out of place
    [/"ann",/"bo"/]                        | 1: This is JSON
                    user,password/user2,password           | 1: This line could be a heading
    username,password                      | 1: There is no token below
    """)
    void whatCouldShiftTheLoginsIsRefused(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n'))).hasMessageContaining("logins:" + message);
    }

    @Test
    void theFormOfLoginsThatAreJoinedFromColumnsIsShown() throws IOException {
        read("token\nabc");
        assertThat(warnings).isEmpty();

        read("Password;User\nsecret;ann");
        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("'Password,User'")
                .doesNotContain("secret");
    }

    @Test
    void aValueInQuotesThatWereAddedByHandKeepsItsOwn() throws IOException {
        assertThat(read("\"{\"team\":\"red\"}\"")).containsExactly("{\"team\":\"red\"}");
    }

    @Test
    void theFileThatIsWrittenForWorkersGivesTheSameLogins() throws IOException {
        List<String> logins =
                List.of("user", "{\"team\":\"\"}", "\"quoted\"", "a,b;c", " padded ", "# one", "sep=;", "login", "zoë");

        assertThat(read(Tokens.format(logins))).isEqualTo(logins);
    }

    @Test
    void aRowThatHasOnlyItsNumberIsNoLogin() throws IOException {
        assertThat(read(",username,password\n1,ann,a\n2,,\n3,bob,b")).containsExactly("ann,a", "bob,b");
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
        return Tokens.readAll(Files.writeString(folder.resolve("logins"), text), warnings::add);
    }
}
