package plaza.cli.flags;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioCheck;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.ArrivalRate;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.DurationRange;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.StageOverrides;
import plaza.loadgen.spec.workload.Workload;

/** The flags of every command that runs clients. They override the scenario, which overrides the defaults. */
public final class LoadFlags extends CommandPart {
    @Option(names = "--clients", paramLabel = "N", description = "How many clients. Default: 1000.")
    @Nullable
    Integer clients;

    @Option(
            names = "--arrival-rate",
            paramLabel = "RATE",
            description = "In place of --clients: how many new clients come, such as 50/s or 300/m. It needs --stay.")
    @Nullable
    ArrivalRate arrivalRate;

    @Option(
            names = "--stay",
            paramLabel = "D[..D]",
            description = "How long each arrival stays, such as 30s or 10s..2m.")
    @Nullable
    DurationRange stay;

    @Option(
            names = "--duration",
            paramLabel = "D",
            description = "How long the load lasts after the ramp. Default: 20s.")
    @Nullable
    public Duration duration;

    @Option(
            names = "--ramp",
            paramLabel = "D",
            description =
                    "The time over which clients connect (default: 250 to 500 a second), or the arrival rate rises (default: 0s).")
    @Nullable
    public Duration ramp;

    @Option(
            names = "--transport",
            paramLabel = "NAME",
            completionCandidates = PlainTransports.class,
            description = "ws (the default), tcp or udp. A URL names its own.")
    @Nullable
    Transport transport;

    @Option(
            names = "--mix",
            paramLabel = "COHORT=SHARE,...",
            description =
                    "The cohorts and their shares, from healthy (the default), hidden, slow, wedged, lossy, churn, teleport and drift.")
    @Nullable
    String mix;

    @Option(
            names = "--loss",
            paramLabel = "PERCENT",
            converter = Converters.Percent.class,
            description = "Loss on every client's link, each way.")
    @Nullable
    Double loss;

    @Option(names = "--latency", paramLabel = "D", description = "Delay on every client's link, each way.")
    @Nullable
    Duration latency;

    @Option(names = "--jitter", paramLabel = "D", description = "The most by which that delay varies, either way.")
    @Nullable
    Duration jitter;

    @Option(
            names = "--reorder",
            paramLabel = "PERCENT",
            converter = Converters.Percent.class,
            description = "Datagrams that are held back behind later ones (UDP).")
    @Nullable
    Double reorder;

    @Option(
            names = "--duplicate",
            paramLabel = "PERCENT",
            converter = Converters.Percent.class,
            description = "Datagrams that come twice (UDP).")
    @Nullable
    Double duplicate;

    @Option(
            names = "--bandwidth",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "What every client's link carries in a second, each way.")
    @Nullable
    Long bytesPerSecond;

    @Option(
            names = "--command-rate",
            paramLabel = "HZ",
            description = "Commands a second from each client. Default: 4.")
    @Nullable
    Double commandRateHz;

    @Mixin
    public LoginFlags logins;

    @Mixin
    public BotFlags bots;

    @Mixin
    public ProtocolFlags protocol;

    @Option(
            names = "--scenario",
            paramLabel = "FILE",
            description = "Read stages, cohorts, commands and thresholds from YAML or JSON.")
    @Nullable
    public Path scenarioFile;

    /** The run that these flags and the server's describe. */
    public Scenario resolve(ServerFlags serverFlags) {
        return resolve(serverFlags, Scenario.defaults());
    }

    /** As {@link #resolve(ServerFlags)}, for a command with other defaults. */
    public Scenario resolve(ServerFlags serverFlags, Scenario defaults) {
        // The config file may be a pipe, which can be read only once.
        Map<ServerSpec, ServerSpec> resolved = new HashMap<>();
        UnaryOperator<ServerSpec> withFlags = own -> resolved.computeIfAbsent(own, serverFlags::resolve);
        Scenario base = scenarioFile == null
                ? defaults
                : ScenarioFiles.read(
                        scenarioFile,
                        defaults,
                        bots.scenarioInputs(own -> withFlags.apply(own).classpath()));
        ServerSpec server = withFlags.apply(base.server());
        Workload workload = base.workload()
                .withStages(new StageOverrides(clients, arrivalRate, stay, ramp, duration)
                        .applyTo(base.workload().stages()))
                .withLink(link(base.workload().link()))
                .withProtocol(protocol.applyTo(base.workload().protocol(), server.classpath()))
                .withSeed(server.seed());
        if (mix != null) {
            workload = workload.withCohorts(Cohort.parseMix(mix, workload.cohorts()));
        }
        if (commandRateHz != null) {
            workload = workload.withCommandRateHz(commandRateHz);
        }
        workload = bots.applyTo(workload.withLogins(logins.resolve()), server.classpath());
        ScenarioCheck.ofClients(workload, isTyped("--token-file"));
        if (isTyped("--command-rate")) {
            requireCommands(workload);
        }
        return base.withServer(server)
                .withWorkload(workload)
                .withTransport(Objects.requireNonNullElse(transport, base.transport()));
    }

    /** The servers that the URLs name, once the other flags are known to have an effect there. */
    public List<Target> targets(List<String> urls, ServerFlags serverFlags, Scenario scenario) {
        List<String> misplaced = new ArrayList<>(serverFlags.givenFlags());
        if (scenario.workload().hasBots() || scenario.workload().protocol().code() != null) {
            misplaced.remove("--classpath");
        }
        if (isTyped("--transport")) {
            misplaced.add("--transport");
        }
        if (!urls.isEmpty() && !misplaced.isEmpty()) {
            throw new InputException(
                    String.join(" and ", misplaced)
                            + " would have no effect on a server that is running already. Leave out the URL, or set that in 'plaza serve' or the URL's scheme.");
        }
        List<Target> targets = ServerUrls.readAll(urls, scenario.headers());
        if (targets.isEmpty()) {
            ScenarioCheck.forOwnServer(scenario);
        } else {
            ScenarioCheck.forTargets(scenario, targets);
        }
        return targets;
    }

    /** Each flag that was typed or is in the environment, as {@code --name=value} for another process. */
    public Stream<String> asArguments(List<String> exceptions) {
        return part.options().stream()
                .filter(flag -> !exceptions.contains(flag.longestName()))
                .flatMap(flag -> Stream.ofNullable(textOf(flag)).map(value -> flag.longestName() + "=" + value));
    }

    private static void requireCommands(Workload workload) {
        if (!workload.protocol().isPlaza()) {
            throw ScenarioCheck.commandRateWithout(workload.protocol());
        }
        if (workload.hasBots()
                && workload.cohorts().stream()
                        .allMatch(cohort -> cohort.commands().isEmpty())) {
            throw new InputException(
                    "--command-rate would have no effect, since a bot decides what it sends. Leave it out.");
        }
    }

    private @Nullable String textOf(OptionSpec flag) {
        OptionSpec typed = commandLine().getParseResult().matchedOption(flag.longestName());
        return typed == null
                ? environment().defaultValue(flag)
                : typed.originalStringValues().get(typed.originalStringValues().size() - 1);
    }

    private Impairment link(Impairment base) {
        return new Impairment(
                Objects.requireNonNullElse(loss, base.loss()),
                Objects.requireNonNullElse(latency, base.latency()),
                Objects.requireNonNullElse(jitter, base.jitter()),
                Objects.requireNonNullElse(reorder, base.reorder()),
                Objects.requireNonNullElse(duplicate, base.duplicate()),
                Objects.requireNonNullElse(bytesPerSecond, base.bytesPerSecond()));
    }

    public static final class PlainTransports implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return List.of("ws", "tcp", "udp").iterator();
        }
    }
}
