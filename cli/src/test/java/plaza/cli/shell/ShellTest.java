package plaza.cli.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import plaza.cli.Members;
import plaza.cli.command.Commands;
import plaza.cli.process.Exit;
import plaza.cli.process.Interruption;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.server.Server;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;

class ShellTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();
    private final CommandLine shell = new CommandLine(CommandSpec.create())
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF));
    private final ShellSession session =
            new ShellSession("", List.of(), RequestHeaders.NONE, Trust.usual(), shell.getErr());
    private final Interpreter interpreter = new Interpreter(Commands.ALL, shell.getCommandSpec(), session);

    @AfterEach
    void closeSession() {
        session.close();
    }

    @Test
    void aScriptStopsAtItsFirstFailingLineWithThatLinesCode() {
        int exit = interpreter.runScript("""
                # A comment, and an empty line.

                plaza --version
                simulate --clients 1 --entities 10 --duration 1s --threshold 'frames == 0'
                options
                """);

        assertThat(exit).isEqualTo(Exit.THRESHOLD_FAILED);
        assertThat(out.toString()).startsWith("plaza 1").doesNotContain("CollapseBelowWorkUnits");
        assertThat(err.toString()).contains("stopped at line 4");
    }

    @Test
    void exitEndsAScriptWithItsCode() {
        assertThat(interpreter.runScript("EXIT 7\nnonsense")).isEqualTo(7);
        assertThat(err.toString()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            statss           | Did you mean 'stats'?
            stats            | There is no server yet.
            add 5 hiden      | Did you mean 'hidden'?
            add 0            | Give 1 or more.
            watch 5          | 5s
            report 'a b      | A quote is not closed.
            shell            | This is the shell already.
            add              | See 'help add'.
            capture info -x  | See 'help capture info'.
            use --bot x.txt  | Give a .java file
            """)
    void aMistakeNamesItsFixAndStartsNothing(String line, String fix) {
        assertThat(interpreter.runScript(line)).isEqualTo(Exit.TROUBLE);
        assertThat(err.toString()).contains(fix);
        assertThat(session.isConnected()).isFalse();
    }

    @Test
    void helpListsEveryCommandAndExplainsEach() {
        assertThat(interpreter.runScript("help")).isZero();
        String list = out.toString();

        interpreter.model().subcommands().values().stream()
                .map(CommandLine::getCommandName)
                .filter(name -> !name.equals("shell"))
                .forEach(name -> {
                    assertThat(list).contains("\n  " + name + " ");
                    assertThat(interpreter.runScript("help " + name)).isZero();
                    assertThat(out.toString()).contains("Usage: plaza " + name);
                });
    }

    @Test
    void clientsAreAddedSteeredInspectedAndRemoved() {
        ServerSpec world = ServerSpec.defaults().withEntities(2000);
        try (Server server = Server.of(Worlds.create(world))
                .settings(Worlds.settingsOf(world))
                .port(0)
                .start()) {
            int exit = interpreter.runScript("connect " + server.url() + "\n" + """
                    add 3
                    add 1 teleport
                    inspect 0
                    pause 1
                    impair teleport --latency 5ms
                    remove 1 healthy
                    watch 10ms
                    clients
                    stats
                    stop
                    """);

            assertThat(exit).as(err.toString()).isZero();
            assertThat(out.toString().replaceAll(" +", " "))
                    .contains("Added 3 healthy clients: ids 0 to 2.", " resident ", "1 client to latency=5ms.")
                    .contains("\n1 healthy open, paused", "\n3 teleport open", "clients 3 open (1 paused)")
                    .containsPattern("\njoin_time 4 ")
                    .doesNotContain("\n2 healthy");
        }
    }

    @Test
    void aScenariosCohortsRunTheirBotAndSendCommandsByHand(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("Greeter.java"), """
                import plaza.loadgen.api.*;
                public class Greeter implements Bot {
                    public void onWelcome(Player me) { me.count("greetings", 1); }
                }
                """);
        Path scenario = Files.writeString(
                folder.resolve("run.yaml"), "cohorts: {Guests: {share: 2, bot: Greeter.java}, healthy: 1}");
        ServerSpec arena = ServerSpec.defaults().withWorld("../examples/arena/Arena.java");
        try (Server server = Server.of(Worlds.create(arena)).port(0).start()) {
            int exit = interpreter.runScript("connect " + server.url() + "\nuse --scenario '" + scenario + "'\n" + """
                    add 3
                    pause 1
                    send all move -1.5
                    send guests say 'line=good game'
                    send 2 say -hi
                    inspect 0 --limit 1
                    watch 200ms
                    stats guests
                    send 0 move 9
                    """);

            assertThat(exit).isEqualTo(Exit.TROUBLE);
            assertThat(err.toString()).contains("angle: '9' is out of range. Give -6.28 to 6.28.");
            assertThat(out.toString().replaceAll("\\s+", " "))
                    .contains(
                            "Added 2 Guests clients, 1 healthy client",
                            "Sent move from 2 clients, and not from 1",
                            "Sent say from 2 clients.",
                            "Sent say from 1 client.")
                    .contains("cloaked=false", "greetings 2")
                    .containsPattern("\\(own\\) player -?\\d+(\\.\\d{1,2})? -?\\d+(\\.\\d{1,2})? name=");
        }
    }

    @Test
    void eachNewClientTakesTheNextLogin() {
        try (Server server = Server.of(new Members()).port(0).start();
                ShellSession members = new ShellSession(
                        "", List.of("member0", "member1"), RequestHeaders.NONE, Trust.usual(), shell.getErr())) {
            int exit = new Interpreter(Commands.ALL, shell.getCommandSpec(), members)
                    .runScript("connect " + server.url() + "\nadd 1\nadd 1\nadd 1");

            assertThat(exit).isEqualTo(Exit.TROUBLE);
            assertThat(out.toString()).contains("id 0.", "id 1.");
            assertThat(err.toString()).contains("which has 0 left");
        }
    }

    @Test
    void aPlaceholderInTheUrlIsFilledFromTheData(@TempDir Path folder) throws IOException {
        Path data = Files.writeString(folder.resolve("users.csv"), "name\nada\nbob\n");
        try (Server server = Server.of(new Members()).port(0).start();
                ShellSession members =
                        new ShellSession("", List.of("member0"), RequestHeaders.NONE, Trust.usual(), shell.getErr())) {
            int exit = new Interpreter(Commands.ALL, shell.getCommandSpec(), members)
                    .runScript("use --data '" + data + "'\nconnect '" + server.url() + "?user=${name}'\nadd 1");

            assertThat(exit).as(err.toString()).isZero();
            assertThat(out.toString()).contains("id 0.");
        }
    }

    @Test
    void loginsAreRefusedForAProtocolThatHasNoPlaceForThem() {
        try (ShellSession members =
                new ShellSession("", List.of("member0"), RequestHeaders.NONE, Trust.usual(), shell.getErr())) {
            int exit = new Interpreter(Commands.ALL, shell.getCommandSpec(), members).runScript("use --protocol json");

            assertThat(exit).isEqualTo(Exit.TROUBLE);
            assertThat(err.toString()).contains("no place for a token");
        }
    }

    @Test
    void ctrlCReachesOnlyWhatIsListening() {
        assertThat(Interruption.requestAll()).isFalse();
        try (Interruption interruption = new Interruption()) {
            assertThat(interruption.isRequested()).isFalse();
            assertThat(Interruption.requestAll()).isTrue();
            assertThat(interruption.isRequested()).isTrue();
        }
    }

    @Test
    void tabOffersCommandsFlagsValuesAndFiles(@TempDir Path folder) throws IOException {
        ShellCompleter completer = new ShellCompleter(interpreter.model());
        Files.createFile(folder.resolve("run.json"));

        assertThat(completer.offer(List.of(), "")).contains("add", "loadgen", "exit");
        assertThat(completer.offer(List.of("impair", "all"), "--")).contains("--loss");
        assertThat(completer.offer(List.of("add", "5"), "")).contains("hidden");
        assertThat(completer.offer(List.of("loadgen", "-o"), "Coll")).contains("CollapseBelowWorkUnits=");
        assertThat(completer.offer(List.of("start", "-o"), "Recovery=")).contains("Recovery=naive");
        assertThat(completer.offer(List.of("report"), folder + "/r")).containsExactly(folder + "/run.json");
    }
}
