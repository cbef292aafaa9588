package plaza.cli.shell;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.RunLast;
import plaza.cli.flags.CommandPart;
import plaza.cli.flags.Converters;
import plaza.cli.flags.HeaderFlags;
import plaza.cli.flags.LoadFlags;
import plaza.cli.flags.ServerFlags;
import plaza.cli.process.HelpPointer;
import plaza.cli.process.Interruption;
import plaza.cli.shell.ShellCompleter.Cohorts;
import plaza.cli.shell.ShellCompleter.Groups;
import plaza.cli.shell.ShellCompleter.Histograms;
import plaza.cli.terminal.RunDisplay;
import plaza.cli.terminal.Styles;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.run.live.SteeredRun;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Impairment;

/** The commands that only the shell has. One object serves one line. */
@Command(
        name = "plaza",
        subcommands = {UseCommand.class, SendCommand.class})
final class SessionCommands extends CommandPart implements HelpPointer {
    /** In the order of {@code help}. */
    static final List<String> NAMES = List.of(
            "use", "start", "connect", "add", "remove", "send", "pause", "wake", "impair", "watch", "stats", "reset",
            "clients", "inspect", "stop");

    static final String WHO = "A cohort, a client's id, or all.";

    final ShellSession session;

    SessionCommands(ShellSession session) {
        this.session = session;
    }

    @Override
    public String helpFor(CommandSpec command) {
        return command.parent() == null ? "help" : helpFor(command.parent()) + " " + command.name();
    }

    @Command(
            name = "start",
            description = "Start a server of the shell's own.",
            footer = "  start --world crowd --transport udp -o EnterBudgetPerFrame=100")
    void start(
            @Mixin ServerFlags server,
            @Option(
                            names = "--transport",
                            paramLabel = "NAME",
                            completionCandidates = LoadFlags.PlainTransports.class,
                            description = "ws (the default), tcp or udp.")
                    @Nullable
                    Transport transport) {
        if (transport == Transport.WSS) {
            throw new InputException("The shell's own server has no certificate. Use 'connect' for wss://.");
        }
        Scenario scenario = session.scenario();
        Target target =
                session.start(server.resolve(scenario.server()), requireNonNullElse(transport, scenario.transport()));
        say("Started a server at " + target + ".");
    }

    @Command(name = "connect", description = "Use a server that is running.", footer = "  connect udp://127.0.0.1:7700")
    void connect(
            @Parameters(paramLabel = "URL", description = "As for loadgen.") String url, @Mixin HeaderFlags headers) {
        say("Clients will connect to " + session.connect(url, headers.resolve()) + ".");
    }

    @Command(
            name = "add",
            description = "Add clients, and wait until they have joined. With no server, start one.",
            footer = {"  add 100", "  add 10 hidden"})
    void add(
            @Parameters(paramLabel = "N", description = "How many.") int count,
            @Parameters(
                            arity = "0..1",
                            paramLabel = "COHORT",
                            completionCandidates = Cohorts.class,
                            description =
                                    "One of ${COMPLETION-CANDIDATES}, or of the scenario's. Default: healthy, or the scenario's by their shares.")
                    @Nullable
                    String name) {
        Cohort cohort = name == null ? null : session.cohort(name);
        requirePositive(count);
        try (Interruption interruption = new Interruption()) {
            if (!session.isConnected()) {
                // Parsing a bare start gives the server that the PLAZA_* variables describe.
                new RunLast().execute(subcommand("start").parseArgs());
            }
            List<Integer> ids = session.run().add(count, cohort, interruption::isRequested);
            Map<String, Long> counts = session.run().clients().tailMap(ids.get(0)).values().stream()
                    .collect(Collectors.groupingBy(Function.identity(), LinkedHashMap::new, Collectors.counting()));
            String added = counts.entrySet().stream()
                    .map(each -> Amounts.count(each.getValue(), each.getKey() + " client"))
                    .collect(Collectors.joining(", "));
            say("Added " + added + ": "
                    + (count == 1 ? "id " + ids.get(0) : "ids " + ids.get(0) + " to " + ids.get(count - 1)) + ".");
        }
    }

    @Command(
            name = "remove",
            description = "Have the newest clients leave.",
            footer = {"  remove 50", "  remove 5 slow"})
    void remove(
            @Parameters(paramLabel = "N", description = "How many, at most.") int count,
            @Parameters(
                            arity = "0..1",
                            paramLabel = "WHO",
                            defaultValue = ShellSession.EVERYBODY,
                            completionCandidates = Groups.class,
                            description = WHO + " Default: all.")
                    String who) {
        requirePositive(count);
        List<Integer> ids = session.select(who);
        List<Integer> newest = ids.subList(Math.max(0, ids.size() - count), ids.size());
        session.run().remove(newest);
        say("Removed " + Amounts.count(newest.size(), "client") + ", leaving " + Amounts.count(session.clientCount())
                + ".");
    }

    @Command(
            name = "pause",
            description = "Have clients stop drawing and acknowledging, like a hidden tab.",
            footer = "  pause healthy")
    void pause(@Parameters(paramLabel = "WHO", completionCandidates = Groups.class, description = WHO) String who) {
        say("Paused " + setPaused(who, true) + ".");
    }

    @Command(name = "wake", aliases = "resume", description = "End a pause.", footer = "  wake all")
    void wake(@Parameters(paramLabel = "WHO", completionCandidates = Groups.class, description = WHO) String who) {
        say("Woke " + setPaused(who, false) + ".");
    }

    @Command(
            name = "impair",
            description = "Set what clients' links do, each way. With no flag, clear them.",
            footer = {"  impair healthy --loss 5%% --latency 80ms", "  impair all"})
    void impair(
            @Parameters(paramLabel = "WHO", completionCandidates = Groups.class, description = WHO) String who,
            @Option(
                            names = "--loss",
                            paramLabel = "PERCENT",
                            defaultValue = "0%",
                            converter = Converters.Percent.class,
                            description = "Data that is lost.")
                    double loss,
            @Option(names = "--latency", paramLabel = "D", defaultValue = "0s", description = "The delay.")
                    Duration latency,
            @Option(
                            names = "--jitter",
                            paramLabel = "D",
                            defaultValue = "0s",
                            description = "How far the delay varies.")
                    Duration jitter,
            @Option(
                            names = "--bandwidth",
                            paramLabel = "SIZE",
                            defaultValue = "0",
                            converter = Converters.Size.class,
                            description = "What a link carries in a second.")
                    long bytesPerSecond) {
        Impairment link = new Impairment(loss, latency, jitter, 0, 0, bytesPerSecond);
        List<Integer> ids = session.select(who);
        session.run().direct(ids, handle -> handle.impair(link));
        say("Set the link of " + Amounts.count(ids.size(), "client") + " to " + link + ".");
    }

    @Command(
            name = "watch",
            description = "Show the live display, until Ctrl-C or for a time.",
            footer = {"  watch", "  watch 10s"})
    void watch(@Parameters(arity = "0..1", paramLabel = "D", description = "How long.") @Nullable Duration duration) {
        SteeredRun run = session.run();
        try (Interruption interruption = new Interruption();
                RunDisplay display = new RunDisplay(subcommand("watch").getCommandSpec(), interruption, List.of())) {
            run.watch(duration, display);
        }
    }

    @Command(
            name = "stats",
            description = "Print the histograms and cohorts so far.",
            footer = {"  stats", "  stats hidden --histogram stall_run"})
    void stats(
            @Parameters(
                            arity = "0..1",
                            paramLabel = "COHORT",
                            defaultValue = ShellSession.EVERYBODY,
                            completionCandidates = Groups.class,
                            description = "Default: all.")
                    String cohort,
            @Option(
                            names = "--histogram",
                            paramLabel = "NAME",
                            completionCandidates = Histograms.class,
                            description =
                                    "The histogram to draw. Default: frame_latency, or message_gap on another server.")
                    @Nullable
                    String drawn) {
        out().print(pages().stats(session.run().measure(), cohort, drawn));
    }

    @Command(name = "reset", description = "Forget the figures so far, and keep the clients.", footer = "  reset")
    void reset() {
        session.run().reset();
        say("The figures start again from now.");
    }

    @Command(name = "clients", description = "List clients and their states.", footer = "  clients slow")
    void clients(
            @Parameters(
                            arity = "0..1",
                            paramLabel = "WHO",
                            defaultValue = ShellSession.EVERYBODY,
                            completionCandidates = Groups.class,
                            description = WHO + " Default: all.")
                    String who) {
        out().print(pages().clients(session.run().ask(session.select(who), ShellPages::rowOf)));
    }

    @Command(
            name = "inspect",
            description = "Show a client's mirror: its digests and its entities.",
            footer = {"  inspect 0", "  inspect hidden --limit 30"})
    void inspect(
            @Parameters(
                            paramLabel = "WHO",
                            completionCandidates = Groups.class,
                            description = "A client's id, or a cohort for its first client.")
                    String who,
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "10",
                            description = "Entities to list. Default: 10.")
                    int count) {
        requirePositive(count);
        ShellPages pages = pages();
        session.run()
                .ask(session.select(who).subList(0, 1), handle -> pages.mirror(handle, count))
                .forEach(out()::print);
    }

    @Command(
            name = "stop",
            aliases = "disconnect",
            description = "Have every client leave, and stop the shell's own server.",
            footer = "  stop")
    void stop() {
        int count = session.run().clients().size();
        session.close();
        say("Stopped, with " + Amounts.count(count, "client") + ".");
    }

    private String setPaused(String who, boolean isPaused) {
        List<Integer> ids = session.select(who);
        session.run().direct(ids, handle -> handle.setPaused(isPaused));
        return Amounts.count(ids.size(), "client");
    }

    private static void requirePositive(int count) {
        if (count < 1) {
            throw new InputException(count + " is too few. Give 1 or more.");
        }
    }

    private CommandLine subcommand(String name) {
        return Objects.requireNonNull(commandLine().getSubcommands().get(name));
    }

    private ShellPages pages() {
        return new ShellPages(Styles.ofOutput(commandLine()));
    }

    void say(String sentence) {
        out().println(PlainText.of(sentence));
    }
}
