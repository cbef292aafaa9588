package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import plaza.cli.Invocation;
import plaza.cli.process.Exit;

class BotCommandsTest {
    private static final String ARENA = "--world=../examples/arena/Arena.java";

    private static final String TALKER = """
            package game;

            import plaza.loadgen.api.*;

            public class Talker implements Bot {
                public void think(Player me) {
                    me.send("say", Lines.greet(me.data("name")));
                    me.send("move", me.random().nextDouble());
                    me.startTimer("chat_delay");
                }

                public void onMessage(Player me, Message message) {
                    if (message.is("line", Lines.greet(me.data("name")))) {
                        me.stopTimer("chat_delay");
                    }
                }
            }
            """;

    /** One folder for all, so that each file is compiled once. */
    @TempDir
    static Path folder;

    @BeforeAll
    static void writeFiles() throws IOException {
        Files.writeString(folder.resolve("talker (1).java"), "\uFEFF" + TALKER.replace("\n", "\r\n"));
        Files.writeString(
                folder.resolve("Lines.java"),
                "\uFEFFpackage game; class Lines { static String greet(String name) { return \"¡\" + name; } }");
        Files.writeString(folder.resolve("Broken.java"), "class Broken {\n\tint count = \"one\";\n}\n");
        Files.writeString(folder.resolve("players.csv"), "name\nAnnabel\nBo\nCy\n");
        Files.writeString(folder.resolve("run.yaml"), """
                clients: 3
                duration: 2s
                data: players.csv
                cohorts:
                  talkers: {bot: talker (1).java}
                thresholds: [talkers:chat_delay.p99<1s, timeouts==0]
                """);
    }

    @Test
    void aSeedGivesTheSameBytesAndItsCaptureReplaysWithoutTheBot() {
        for (String capture : List.of("a", "b")) {
            Invocation run = plaza(
                    "simulate --scenario @run.yaml --transport udp --loss 5% --capture @" + capture + " " + ARENA);
            assertThat(run.exit()).as(run.toString()).isZero();
            assertThat(run.out()).contains("bot game.Talker", "chat_delay");
        }

        assertThat(plaza("diff --by bytes @a @b").exit()).isZero();
        assertThat(plaza("replay @a --engine").err()).contains("loaded only when you name it");
        assertThat(plaza("replay @a --engine --capture @again " + ARENA).exit()).isZero();
        assertThat(plaza("diff @a @again")).isEqualTo(new Invocation(0, "", ""));
    }

    @Test
    void stepsGiveTheSameBytesForASeed() {
        for (String capture : List.of("steps-a", "steps-b")) {
            Invocation run =
                    plaza("simulate --scenario ../examples/arena/players.yaml --clients 4 --capture @" + capture);
            assertThat(run.exit()).as(run.toString()).isZero();
        }

        assertThat(plaza("diff --by bytes @steps-a @steps-b").exit()).isZero();
    }

    @Test
    void theCompilersErrorIsShownWithItsLine() {
        Invocation run = plaza("simulate --bot @Broken.java");

        assertThat(run.exit()).isEqualTo(Exit.TROUBLE);
        assertThat(run.err())
                .contains("Broken.java:2: incompatible types", "\n     int count = \"one\";\n                 ^");
    }

    @Test
    void aWorldIsNoBot() {
        assertThat(plaza("simulate --bot ../examples/arena/Arena.java").err())
                .contains("has no bot. Make a class in it implement plaza.loadgen.api.Bot.");
    }

    @Test
    void whatCanBeKnownOfAThresholdIsCheckedBeforeARunWithBots() {
        assertThat(plaza("simulate --scenario @run.yaml --threshold chat_delay<1s")
                        .err())
                .contains("such as chat_delay.p99");
        assertThat(plaza("simulate --scenario @run.yaml --threshold server.tiks>0")
                        .err())
                .contains("Did you mean 'server.ticks'?");
    }

    @Test
    void measureNamesTheNearestMetricToOneThatNoBotRecords() {
        String measure = "measure PingHz=4,2 --scenario @run.yaml --mix talkers --budget 5m " + ARENA;

        assertThat(plaza(measure + " --metric chat_dleay.p50").err()).contains("Did you mean 'chat_delay.p50'?");
    }

    @Test
    void aWorkerNeedsNoneOfTheScenariosFilesAndTheDataIsASecret() throws IOException {
        Invocation dryRun = plaza(
                "loadgen ws://127.0.0.1:7700/ --scenario @run.yaml --kubernetes --image plaza --workers 1 --dry-run");
        JsonNode files = new YAMLMapper().readTree(dryRun.out()).get("data");
        Path pod = Files.createDirectory(folder.resolve("pod"));
        for (String name : List.of("scenario", "worker-bots")) {
            Files.writeString(pod.resolve(name), files.get(name).asText());
        }

        Invocation worker =
                plaza("simulate --scenario @pod/scenario --worker-bots @pod/worker-bots --data @players.csv " + ARENA);

        assertThat(dryRun.out()).contains("--data=/etc/plaza/secret/data").doesNotContain("Annabel");
        assertThat(worker.exit()).as(worker.toString()).isZero();
        assertThat(worker.out()).contains("bot game.Talker");
    }

    private static Invocation plaza(String line) {
        return Invocation.of(Stream.of(line.split(" "))
                .map(word ->
                        word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
                .toArray(String[]::new));
    }
}
