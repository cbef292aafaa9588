package plaza.cli.command;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.AbortFlags;
import plaza.cli.flags.CommandPart;
import plaza.cli.flags.Converters;
import plaza.cli.flags.HeaderFlags;
import plaza.cli.flags.LoadFlags;
import plaza.cli.flags.OutputFlags;
import plaza.cli.flags.ServerFlags;
import plaza.cli.flags.SourceFlags;
import plaza.cli.flags.TokenFlags;
import plaza.cli.flags.TrustFlags;
import plaza.cli.process.EntryPoint;
import plaza.cli.process.Interruption;
import plaza.cli.terminal.RunDisplay;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.capacity.CapacityExperiment;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.live.GeneratorSettings;
import plaza.loadgen.run.live.LingeringSessions;
import plaza.loadgen.run.live.LiveLauncher;
import plaza.loadgen.run.live.LivePlan;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

@Command(
        name = "capacity",
        description =
                "Find the most clients that meet the thresholds. --clients is where the search starts, and --duration (10s here) is each trial's.",
        footer = {
            "  plaza capacity --threshold 'steady:frame_latency.p99<50ms'",
            "  plaza capacity ws://127.0.0.1:7700/ --threshold 'freeze.max<1s'"
        })
final class CapacityCommand extends CommandPart implements Callable<Integer> {
    private static final Duration TRIAL = Duration.ofSeconds(10);

    @Parameters(arity = "0..1", paramLabel = "URL", description = "The server. Default: a new one for each trial.")
    @Nullable
    String url;

    @Option(
            names = "--max-clients",
            paramLabel = "N",
            description = "The most clients to try. Default: 65535, or one for each of --tokens.")
    int maxClients = 65_535;

    @Option(
            names = "--precision",
            paramLabel = "PERCENT",
            converter = Converters.Percent.class,
            description = "Stop when a count that fails is this near to one that passes. Default: 10%%.")
    double precision = 0.1;

    @Mixin
    HeaderFlags headers;

    @Mixin
    TrustFlags trust;

    @Mixin
    LoadFlags load;

    @Mixin
    SourceFlags sources;

    @Mixin
    TokenFlags token;

    @Mixin
    ServerFlags serverFlags;

    @Mixin
    OutputFlags output = new OutputFlags(ExperimentReport.FORMATS);

    @Mixin
    AbortFlags abort;

    private final LingeringSessions lingering = new LingeringSessions();

    @Override
    public Integer call() {
        Scenario usual = Scenario.defaults();
        Workload shorter = usual.workload().withStages(Stages.of(Workload.USUAL_CLIENTS, null, TRIAL));
        Scenario scenario = output.check(
                load.resolve(serverFlags, usual.withWorkload(shorter)).with(headers.resolve()));
        abort.check(scenario.thresholds());
        List<Target> targets = load.targets(Stream.ofNullable(url).toList(), serverFlags, scenario);
        if (targets.size() > 1) {
            throw new InputException("capacity takes one URL. Leave the others out of the file.");
        }
        CapacityExperiment experiment =
                new CapacityExperiment(scenario, url == null ? null : targets.get(0), maxClients, precision);
        String accessToken = token.resolve();
        Trust trusted = trust.resolve();
        GeneratorSettings generator = new GeneratorSettings(null, null, sources.resolve());
        return output.finishExperiment(interruption -> experiment.run(
                workload -> runTrial(
                        scenario, new LivePlan(workload, targets, accessToken, trusted, null, generator), interruption),
                interruption::isRequested,
                output::progress));
    }

    private Report runTrial(Scenario scenario, LivePlan plan, Interruption interruption) {
        try (RunDisplay display = new RunDisplay(command(), interruption, scenario.thresholds())) {
            lingering.awaitGone(plan, display);
            // Each trial's own server is a new JVM. Against a URL, the trials themselves keep the generator warm.
            boolean warmsUp = plan.targets().isEmpty();
            return new LiveLauncher(EntryPoint.CLASS_NAME, scenario, warmsUp)
                    .run(plan, ClientHooks.NONE, abort.applyTo(display));
        }
    }
}
