package plaza.cli.command;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import plaza.cli.flags.BotFlags;
import plaza.cli.flags.ProtocolFlags;
import plaza.cli.flags.RereadInputs;
import plaza.cli.process.Exit;
import plaza.cli.process.Interruption;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.run.kubernetes.ClusterClient;
import plaza.loadgen.run.kubernetes.ClusterRun;
import plaza.loadgen.run.kubernetes.JobPlan;
import plaza.loadgen.run.kubernetes.Manifests;
import plaza.loadgen.run.kubernetes.WorkerBots;
import plaza.loadgen.run.kubernetes.WorkerFiles;
import plaza.loadgen.run.live.LivePlan;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.workload.Workload;

/** {@code plaza loadgen --kubernetes}: turns the command line into a Job whose workers resolve it to the same workload. */
final class KubernetesLoad {
    private static final List<String> LOCAL_FLAGS = List.of("--shard", "--source-address", "--capture", "--cold-start");
    /** The load flags that do not reach a worker as they were typed. */
    private static final List<String> NOT_FORWARDED = Stream.concat(
                    Stream.of("--scenario", "--tokens", "--transport", "--bot", "--data", BotFlags.WORKER_FLAG),
                    ProtocolFlags.NAMES.stream())
            .toList();

    /** Enough to stop and remove the Job even if every call of kubectl runs into its limit. */
    private static final Duration EXIT_PATIENCE = Duration.ofMinutes(2);

    private final LoadgenCommand command;

    KubernetesLoad(LoadgenCommand command) {
        this.command = command;
    }

    int run(LivePlan live, RequestHeaders headers) {
        JobPlan plan = plan(live, headers);
        if (command.kubernetes.isDryRun) {
            command.out().print(new Manifests(plan).print(command.kubernetes.namespace, Instant.now()));
            return Exit.OK;
        }
        ClusterClient cluster = command.kubernetes.cluster();
        cluster.requirePermissions(!plan.secrets().isEmpty());
        // Logging in to a cluster can be slow, and must not use up the workers' time.
        plan = plan.startingAt(start(live));

        try (Interruption interruption = new Interruption(EXIT_PATIENCE)) {
            return command.output.finish(
                    ClusterRun.run(plan, cluster, new RealClock(interruption), command.err()::println));
        }
    }

    private JobPlan plan(LivePlan live, RequestHeaders headers) {
        if (live.targets().isEmpty()) {
            throw new InputException(
                    "--kubernetes needs the URL of a server that the pods can reach, such as ws://plaza:7700/.");
        }
        for (String flag : LOCAL_FLAGS) {
            if (command.isTyped(flag)) {
                throw new InputException(flag + " is for a run on this machine. Leave out either it or --kubernetes.");
            }
        }
        RereadInputs.refuse(
                "--kubernetes reads the inputs again for the workers", command.load.scenarioFile, command.trust.file);
        Workload workload = live.workload();
        Map<String, String> files =
                new HashMap<>(WorkerFiles.plain(workload.stages(), command.load.scenarioFile, command.trust.file));
        WorkerBots.of(workload).ifPresent(bots -> {
            files.put(BotFlags.WORKER_FLAG.substring(2), bots.format());
            if (!bots.classpath().isEmpty()) {
                command.err()
                        .println("The class path is too large to send, so the workers' image must have "
                                + PlainText.of(String.join(", ", bots.classpath())) + ".");
            }
        });
        Map<String, String> secrets = new HashMap<>(WorkerFiles.secret(live.token(), workload));
        secrets.putAll(WorkerFiles.requests(live.targets(), headers));
        if ((!headers.isEmpty() || Steps.in(workload).findAny().isPresent()) && command.load.scenarioFile != null) {
            // The headers may be written in it, and steps may hold a password.
            secrets.put("scenario", requireNonNull(files.remove("scenario")));
        }
        return new JobPlan(
                "plaza-"
                        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()),
                workload,
                live.targets(),
                start(live),
                command.kubernetes.workers(workload.stages().clients()),
                Stream.of(
                                Stream.of("--seed=" + workload.seed()),
                                command.load.asArguments(NOT_FORWARDED),
                                command.load.protocol.asArguments(workload.protocol()),
                                command.abort.asArguments(),
                                command.metrics.asArguments())
                        .flatMap(Function.identity())
                        .toList(),
                files,
                secrets);
    }

    private Instant start(LivePlan live) {
        return command.kubernetes.start(live.generator().startAt(), Instant.now());
    }

    private record RealClock(Interruption interruption) implements ClusterRun.Clock {
        @Override
        public Instant now() {
            return Instant.now();
        }

        @Override
        public void pause(Duration length) {
            LockSupport.parkNanos(length.toNanos());
        }

        @Override
        public boolean isInterrupted() {
            return interruption.isRequested();
        }
    }
}
