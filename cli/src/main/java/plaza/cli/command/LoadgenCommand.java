package plaza.cli.command;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import plaza.cli.flags.AbortFlags;
import plaza.cli.flags.CaptureFlags;
import plaza.cli.flags.CommandPart;
import plaza.cli.flags.HeaderFlags;
import plaza.cli.flags.KubernetesFlags;
import plaza.cli.flags.LoadFlags;
import plaza.cli.flags.MetricsFlags;
import plaza.cli.flags.OutputFlags;
import plaza.cli.flags.ServerFlags;
import plaza.cli.flags.ShardFlags;
import plaza.cli.flags.TokenFlags;
import plaza.cli.flags.TrustFlags;
import plaza.cli.process.EntryPoint;
import plaza.cli.process.Exit;
import plaza.cli.process.Interruption;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.kubernetes.WorkerLog;
import plaza.loadgen.run.live.LiveLauncher;
import plaza.loadgen.run.live.LivePlan;
import plaza.loadgen.run.live.LiveRun;
import plaza.loadgen.spec.Scenario;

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
final class LoadgenCommand extends CommandPart implements Callable<Integer> {
    @Parameters(
            arity = "0..*",
            paramLabel = "URL",
            description =
                    "The server, as ws://, wss://, tcp:// or udp://HOST:PORT. Several share the clients. @FILE reads them from a file.")
    List<String> urls = new ArrayList<>();

    @Mixin
    LoadFlags load;

    @Mixin
    TokenFlags token;

    @Mixin
    HeaderFlags headers;

    @Mixin
    TrustFlags trust;

    @Mixin
    ServerFlags serverFlags;

    @Mixin
    OutputFlags output;

    @Mixin
    AbortFlags abort;

    @Mixin
    MetricsFlags metrics;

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
        Scenario scenario = output.check(load.resolve(serverFlags).with(headers.resolve()));
        abort.check(scenario.thresholds());
        List<Target> targets = load.targets(urls, serverFlags, scenario);
        LivePlan plan =
                new LivePlan(scenario.workload(), targets, token.resolve(), trust.resolve(), null, shard.resolve());

        if (kubernetes.isOn) {
            return new KubernetesLoad(this).run(plan, scenario.headers());
        }
        kubernetes.requireUnused();
        if (isOneOfSeveral() && targets.isEmpty()) {
            throw new InputException(
                    "Shards load one server together, so --shard needs its URL. Start one with 'plaza serve'.");
        }
        return isWorker ? runAsWorker(plan) : runHere(scenario, plan);
    }

    private int runHere(Scenario scenario, LivePlan plan) {
        LiveLauncher launcher = new LiveLauncher(EntryPoint.CLASS_NAME, scenario, !startsCold);
        Function<Supervisor, Report> run = supervisor -> capture.recordLive(
                () -> RunMetadata.of(scenario, plan.targets().isEmpty()),
                ClientHooks.NONE,
                hooks -> launcher.run(plan, hooks, supervisor));
        return output.showAndFinish(display -> supervise(run, plan, display));
    }

    /** A worker has succeeded once it has reported, whatever the report says. */
    private int runAsWorker(LivePlan plan) {
        try (Interruption interruption = new Interruption()) {
            WorkerLog log =
                    new WorkerLog(out(), shard.shardId == null ? 0 : shard.shardId.index(), interruption::isRequested);
            log.finish(supervise(supervisor -> LiveRun.run(plan, ClientHooks.NONE, supervisor), plan, log));
            return Exit.OK;
        }
    }

    private Report supervise(Function<Supervisor, Report> run, LivePlan plan, Supervisor supervisor) {
        return metrics.serveDuring(run, plan.workload().stages().total(), abort.applyTo(supervisor));
    }

    private boolean isOneOfSeveral() {
        return shard.shardId != null && shard.shardId.count() > 1;
    }
}
