package plaza.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import plaza.cli.flags.CaptureFlags;
import plaza.cli.flags.KubernetesFlags;
import plaza.cli.flags.LoadFlags;
import plaza.cli.flags.OutputFlags;
import plaza.cli.flags.ServerFlags;
import plaza.cli.flags.ShardFlags;
import plaza.cli.flags.TokenFlags;
import plaza.cli.flags.TrustFlags;
import plaza.cli.process.EntryPoint;
import plaza.cli.process.Interruption;
import plaza.cli.terminal.RunDisplay;
import plaza.engine.text.InputException;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.kubernetes.WorkerLog;
import plaza.loadgen.run.live.ChildServer;
import plaza.loadgen.run.live.JvmWarmUp;
import plaza.loadgen.run.live.LivePlan;
import plaza.loadgen.run.live.LiveRun;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.endpoint.Target;

@Command(
        name = "loadgen",
        description = "Load a server with verifying clients. With no URL, start one too.",
        footer = {
            "  plaza loadgen",
            "  plaza loadgen --clients 500 --mix healthy=90,hidden=5,slow=5 --out run.html",
            "  plaza loadgen udp://127.0.0.1:7700 --loss 5%% --threshold 'rebuilds==0'",
            "  plaza loadgen ws://game:7700 --shard 0/3 --out shard-0.json",
            "  plaza loadgen ws://plaza:7700 --kubernetes --workers 8 --image IMAGE"
        })
final class LoadgenCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Parameters(
            arity = "0..*",
            paramLabel = "URL",
            description = "The server, as ws://, wss://, tcp:// or udp://HOST:PORT. Several share the clients.")
    List<String> urls = new ArrayList<>();

    @Mixin
    LoadFlags load;

    @Mixin
    TokenFlags token;

    @Mixin
    TrustFlags trust;

    @Mixin
    ServerFlags serverFlags;

    @Mixin
    OutputFlags output;

    @Mixin
    CaptureFlags capture;

    @Mixin
    ShardFlags shard;

    @Mixin
    KubernetesFlags kubernetes;

    @Option(
            names = "--cold-start",
            description = "Skip the seconds in which the JVMs warm up before a run of 200 clients or more.")
    boolean startsCold;

    /** Set in a Job's pods, whose progress and report go to their log. */
    @Option(names = "--as-worker", hidden = true)
    boolean isWorker;

    @Override
    public Integer call() {
        Scenario scenario = load.resolve(serverFlags);
        output.check(scenario.workload().cohortNames(), scenario.thresholds());
        List<Target> targets = targets();
        scenario.checkLinks(
                targets.isEmpty()
                        ? List.of(scenario.transport())
                        : targets.stream().map(Target::transport).toList());
        LivePlan plan =
                new LivePlan(scenario.workload(), targets, token.resolve(), trust.resolve(), null, shard.resolve());
        if (kubernetes.isOn) {
            return new KubernetesLoad(this).run(plan);
        }
        kubernetes.requireUnused();
        if (isOneOfSeveral() && targets.isEmpty()) {
            throw new InputException(
                    "Shards load one server together, so --shard needs its URL. Start one with 'plaza serve'.");
        }
        return isWorker ? runAsWorker(plan) : runHere(scenario, plan);
    }

    private int runHere(Scenario scenario, LivePlan plan) {
        List<Target> targets = plan.targets();
        try (Interruption interruption = new Interruption()) {
            Report report;
            try (RunDisplay display = RunDisplay.open(spec, interruption, output.thresholds())) {
                report = capture.recordLive(
                        scenario,
                        targets.isEmpty(),
                        hooks -> targets.isEmpty()
                                ? runWithOwnServer(scenario, plan, hooks, display)
                                : runAgainstUrls(plan, hooks, display));
            }
            int exit = output.finish(report);
            if (isOneOfSeveral() && exit == Outcome.FAILED.exitCode()) {
                spec.commandLine()
                        .getErr()
                        .println(
                                "Thresholds are for the whole run, so this shard does not fail: 'plaza report' judges them on the merged shards.");
                return 0;
            }
            return exit;
        }
    }

    /** A worker has succeeded once it has reported, whatever the report says. */
    private int runAsWorker(LivePlan plan) {
        try (Interruption interruption = new Interruption()) {
            WorkerLog log = new WorkerLog(
                    spec.commandLine().getOut(),
                    shard.share == null ? 0 : shard.share.index(),
                    interruption::isRequested);
            log.finish(LiveRun.run(plan, ClientHooks.NONE, log));
            return 0;
        }
    }

    private boolean isOneOfSeveral() {
        return shard.share != null && shard.share.count() > 1;
    }

    private List<Target> targets() {
        List<String> misplaced = new ArrayList<>(serverFlags.givenFlags());
        if (spec.commandLine().getParseResult().hasMatchedOption("--transport")) {
            misplaced.add("--transport");
        }
        if (!urls.isEmpty() && !misplaced.isEmpty()) {
            throw new InputException(
                    String.join(" and ", misplaced)
                            + " would have no effect on a server that is running already. Leave out the URL, or set that in 'plaza serve' or the URL's scheme.");
        }
        return urls.stream().map(Target::parse).distinct().toList();
    }

    private Report runAgainstUrls(LivePlan plan, ClientHooks hooks, Supervisor supervisor) {
        if (!startsCold) {
            JvmWarmUp.ofGenerator(EntryPoint.CLASS_NAME, plan, supervisor);
        }
        return LiveRun.run(plan, hooks, supervisor);
    }

    private Report runWithOwnServer(Scenario scenario, LivePlan plan, ClientHooks hooks, Supervisor supervisor) {
        LiveRun.checkMachine(plan.workload().stages().clients());
        try (ChildServer server =
                ChildServer.start(EntryPoint.CLASS_NAME, scenario.server(), plan.token(), supervisor::onWarning)) {
            List<Target> own = List.of(server.target().over(scenario.transport()));
            LivePlan local =
                    new LivePlan(plan.workload(), own, plan.token(), plan.trust(), scenario.server(), plan.placement());
            if (!startsCold) {
                JvmWarmUp.ofBothSides(server, local, supervisor);
            }
            return LiveRun.run(local, hooks, supervisor);
        }
    }
}
