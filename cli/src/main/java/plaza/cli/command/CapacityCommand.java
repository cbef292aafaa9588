package plaza.cli.command;

import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import plaza.cli.flags.Converters;
import plaza.cli.flags.ExperimentFlags;
import plaza.cli.flags.LoadFlags;
import plaza.cli.flags.ServerFlags;
import plaza.cli.flags.SourceFlags;
import plaza.cli.flags.TokenFlags;
import plaza.cli.flags.TrustFlags;
import plaza.cli.process.EntryPoint;
import plaza.cli.process.Interruption;
import plaza.cli.terminal.RunDisplay;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.capacity.CapacitySearch;
import plaza.loadgen.experiment.capacity.Trial;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.live.ChildServer;
import plaza.loadgen.run.live.JvmWarmUp;
import plaza.loadgen.run.live.LivePlan;
import plaza.loadgen.run.live.LiveRun;
import plaza.loadgen.run.live.Placement;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.endpoint.Target;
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
final class CapacityCommand implements Callable<Integer> {
    private static final Duration TRIAL = Duration.ofSeconds(10);

    @Spec
    CommandSpec spec;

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
    ExperimentFlags output;

    @Override
    public Integer call() {
        Scenario usual = Scenario.defaults();
        Workload shorter = usual.workload().withStages(Stages.of(Workload.USUAL_CLIENTS, null, TRIAL));
        Scenario scenario = output.addThresholds(
                load.resolve(serverFlags, new Scenario(usual.server(), shorter, usual.transport(), List.of())));
        List<Target> targets = Stream.ofNullable(url).map(Target::parse).toList();
        check(scenario, targets);
        LivePlan plan = new LivePlan(
                scenario.workload(),
                targets,
                token.resolve(),
                trust.resolve(),
                null,
                new Placement(null, null, sources.resolve()));
        return output.produce(interruption -> search(scenario, plan, interruption));
    }

    private void check(Scenario scenario, List<Target> targets) {
        if (scenario.thresholds().isEmpty()) {
            throw new InputException(
                    "Capacity needs a threshold to meet. Give one, such as --threshold 'frame_latency.p99<50ms'.");
        }
        if (maxClients < 1 || maxClients > Stages.MAX_CLIENTS) {
            throw new InputException(
                    "--max-clients cannot be " + maxClients + ". Give 1 to " + Stages.MAX_CLIENTS + ".");
        }
        if (url != null
                && (!serverFlags.givenFlags().isEmpty()
                        || spec.commandLine().getParseResult().hasMatchedOption("--transport"))) {
            throw new InputException(
                    "Server flags and --transport have no effect on a server that is running already. Leave out those or the URL.");
        }
        scenario.checkLinks(List.of(
                targets.isEmpty() ? scenario.transport() : targets.get(0).transport()));
    }

    private ExperimentReport search(Scenario scenario, LivePlan plan, Interruption interruption) {
        Workload workload = scenario.workload();
        int most = workload.logins().isEmpty()
                ? maxClients
                : Math.min(maxClients, workload.logins().size());
        CapacitySearch search = new CapacitySearch(workload.stages().clients(), most, precision);
        boolean hasTried = false;
        String trouble = null;
        for (OptionalInt next = search.next(); next.isPresent() && !interruption.isRequested(); next = search.next()) {
            output.progress("trying " + Amounts.count(next.getAsInt(), "client"));
            Trial trial;
            try {
                trial = attempt(next.getAsInt(), scenario, plan, interruption);
            } catch (InputException e) {
                if (!hasTried) {
                    throw e;
                }
                trouble = e.getMessage();
                break;
            }
            hasTried = true;
            if (!interruption.isRequested()) {
                output.progress(trial.result() + ": " + trial.detail());
                search.add(trial);
            }
        }
        ExperimentReport report = search.result();
        if (trouble != null) {
            report.invalid("The search ended early. " + trouble);
        }
        report.fact(
                "server",
                url == null
                        ? String.join(" ", scenario.server().toArguments())
                        : plan.targets().get(0).toString());
        report.machine();
        if (url == null) {
            report.note("The server shared this machine with the generator. On its own it may take more.");
        }
        return report;
    }

    private Trial attempt(int clients, Scenario scenario, LivePlan plan, Interruption interruption) {
        Workload workload = plan.workload().withStages(plan.workload().stages().changed(clients, null, null));
        try {
            LiveRun.checkMachine(clients);
        } catch (InputException tooMany) {
            return new Trial(clients, Trial.Limit.GENERATOR, tooMany.getMessage());
        }
        try (RunDisplay display = RunDisplay.open(spec, interruption, scenario.thresholds());
                ChildServer own = url == null
                        ? ChildServer.start(EntryPoint.CLASS_NAME, scenario.server(), plan.token(), display::onWarning)
                        : null) {
            LivePlan trial = own == null
                    ? new LivePlan(workload, plan.targets(), plan.token(), plan.trust(), null, plan.placement())
                    : new LivePlan(
                            workload,
                            List.of(own.target().over(scenario.transport())),
                            plan.token(),
                            plan.trust(),
                            scenario.server(),
                            plan.placement());
            if (own != null) {
                JvmWarmUp.ofBothSides(own, trial, display);
            }
            return Trial.of(
                    clients, Threshold.judgeAll(scenario.thresholds(), LiveRun.run(trial, ClientHooks.NONE, display)));
        }
    }
}
