package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import plaza.cli.Invocation;
import plaza.cli.flags.HeaderFlags;
import plaza.cli.flags.ServerUrls;
import plaza.cli.process.Exit;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.loadgen.run.kubernetes.WorkerFiles;

class RequestSecretsTest {
    @TempDir
    Path folder;

    @Test
    void aJobsManifestsHoldNoQueryPasswordOrHeader() throws IOException {
        Path scenario = Files.writeString(folder.resolve("run.yaml"), "clients: 4\nheaders: {X-Key: hush}\n");

        Invocation run = Invocation.of(
                "loadgen",
                "wss://ann:hush@game/?key=hush",
                "--header",
                "Cookie: a=hush",
                "--scenario=" + scenario,
                "--kubernetes",
                "--dry-run",
                "--image=plaza:1");

        assertThat(run.exit()).as(run.err()).isEqualTo(Exit.OK);
        assertThat(run.out())
                .doesNotContain("hush")
                .contains(
                        "@/etc/plaza/secret/urls", "--header-file=/etc/plaza/secret/", "--scenario=/etc/plaza/secret/");
    }

    @ParameterizedTest
    @ValueSource(strings = {"headers: {Cookie:hush}", "headers: Cookie hush", "headers: {Authorization Bearer hush}"})
    void aScenariosMistypedHeaderIsNotRepeated(String text) throws IOException {
        Invocation run = Invocation.of("loadgen", "--scenario=" + Files.writeString(folder.resolve("run.yaml"), text));

        assertThat(run.err()).contains("run.yaml:1", "Name: value").doesNotContain("hush");
    }

    @Test
    void aFileOfCountlessHeadersIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("headers"), "a: hush\n".repeat(100_000));

        assertThat(Invocation.of("loadgen", "--header-file=" + file).err())
                .contains("headers:1001", "at most 1000 headers");
    }

    @Test
    void aWorkerReadsBackTheUrlsAndHeaders() throws IOException {
        RequestHeaders headers = RequestHeaders.of("Cookie", "a=\"1\"; b=#é");
        List<Target> targets = ServerUrls.readAll(List.of("ws://a%20b:c+d@one/?q=1 2", "wss://[::1]/game"), headers);
        Map<String, String> files = WorkerFiles.requests(targets, headers);

        HeaderFlags flags = CommandLine.populateCommand(
                new HeaderFlags(),
                "--header-file=" + Files.writeString(folder.resolve("headers"), files.get("header-file")));
        Path urls = Files.writeString(folder.resolve("urls"), files.get("urls"));

        assertThat(ServerUrls.readAll(List.of("@" + urls), flags.resolve())).isEqualTo(targets);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        loadgen ws://127.0.0.1:1/ --header Authorization: Bearer hush | has no value
        loadgen --transport udp --header Cookie:hush                  | no effect on udp
        capacity ws://127.0.0.1:1/ ws://127.0.0.1:1/?key=hush         | Unexpected argument
        shell ws://127.0.0.1:1/ --header Authorization: Bearer hush   | with the quotes
        shell ws://ann:hush@127.0.0.1:1/?key=hush                     | Cannot reach
        replay run.capture --header Cookie:hush                       | only with --to
        """)
    void aMistakeIsNamedWithoutItsSecret(String line, String hint) {
        Invocation run = Invocation.of(line.split(" "));

        assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
        assertThat(run.err()).contains(hint).doesNotContain("hush");
    }
}
