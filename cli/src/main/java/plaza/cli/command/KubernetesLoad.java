package plaza.cli.command;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import plaza.cli.flags.RereadInputs;
import plaza.cli.process.EnvironmentDefaults;
import plaza.cli.process.Interruption;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;
import plaza.loadgen.run.kubernetes.Cluster;
import plaza.loadgen.run.kubernetes.ClusterRun;
import plaza.loadgen.run.kubernetes.JobPlan;
import plaza.loadgen.run.kubernetes.Manifests;
import plaza.loadgen.run.live.LivePlan;
import plaza.loadgen.spec.document.TextFiles;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** {@code plaza loadgen --kubernetes}: turns the command line into a Job whose workers resolve it to the same workload. */
final class KubernetesLoad {
    private static final List<String> LOCAL_FLAGS = List.of("--shard", "--source-address", "--capture");
    /** The load flags that do not reach a worker as they were typed. */
    private static final List<String> NOT_FORWARDED = List.of("--scenario", "--tokens", "--transport");

    /** Enough to stop and remove the Job even if every call of kubectl runs into its limit. */
    private static final Duration EXIT_PATIENCE = Duration.ofMinutes(2);

    private final LoadgenCommand command;
    private final CommandSpec spec;

    KubernetesLoad(LoadgenCommand command) {
        this.command = command;
        spec = command.spec;
    }

    int run(LivePlan live) {
        JobPlan plan = plan(live);
        if (command.kubernetes.isDryRun) {
            spec.commandLine().getOut().print(new Manifests(plan).print(command.kubernetes.namespace, Instant.now()));
            spec.commandLine().getOut().flush();
            return 0;
        }
        Cluster cluster = command.kubernetes.cluster();
        cluster.requirePermissions(!plan.secrets().isEmpty());
        // Logging in to a cluster can be slow, and must not use up the workers' time.
        plan = plan.startingAt(start(live));
        PrintWriter err = spec.commandLine().getErr();
        try (Interruption interruption = new Interruption(EXIT_PATIENCE)) {
            return command.output.finish(ClusterRun.run(plan, cluster, new RealPace(interruption), err::println));
        }
    }

    private JobPlan plan(LivePlan live) {
        if (live.targets().isEmpty()) {
            throw new InputException(
                    "--kubernetes needs the URL of a server that the pods can reach, such as ws://plaza:7700/.");
        }
        for (String flag : LOCAL_FLAGS) {
            if (spec.commandLine().getParseResult().hasMatchedOption(flag)) {
                throw new InputException(flag + " is for a run on this machine. Leave out either it or --kubernetes.");
            }
        }
        RereadInputs.refuse(
                "--kubernetes reads the inputs again for the workers", command.load.scenarioFile, command.trust.file);
        Workload workload = live.workload();
        return new JobPlan(
                "plaza-"
                        + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt()),
                workload,
                live.targets(),
                start(live),
                command.kubernetes.workers(workload.stages().clients()),
                flags(workload),
                files(workload.stages()),
                secrets(live));
    }

    private Instant start(LivePlan live) {
        return command.kubernetes.start(live.placement().startAt(), Instant.now());
    }

    /** Each load flag that was typed or is in the environment, which the pods do not share. */
    private List<String> flags(Workload workload) {
        List<String> flags = new ArrayList<>(List.of("--seed=" + workload.seed()));
        for (OptionSpec flag : requireNonNull(spec.mixins().get("load")).options()) {
            OptionSpec typed = spec.commandLine().getParseResult().matchedOption(flag.longestName());
            String value = typed == null
                    ? EnvironmentDefaults.of(spec).defaultValue(flag)
                    : typed.originalStringValues()
                            .get(typed.originalStringValues().size() - 1);
            if (value != null && !NOT_FORWARDED.contains(flag.longestName())) {
                flags.add(flag.longestName() + "=" + value);
            }
        }
        return flags;
    }

    private Map<String, String> files(Stages stages) {
        Map<String, String> files = new HashMap<>();
        files.put(
                "scenario",
                command.load.scenarioFile != null
                        ? TextFiles.read(command.load.scenarioFile, JobPlan.MAX_DATA_BYTES)
                        : "clients: %s\nramp: %s\nduration: %s\n"
                                .formatted(
                                        stages.clients(),
                                        Units.formatDuration(stages.ramp()),
                                        Units.formatDuration(stages.total().minus(stages.ramp()))));
        if (command.trust.file != null) {
            files.put("ca-cert", TextFiles.read(command.trust.file, JobPlan.MAX_DATA_BYTES));
        }
        return files;
    }

    /** Each token is in quotes, which reading takes off again, so that one with quotes of its own stays as it is. */
    private static Map<String, String> secrets(LivePlan live) {
        Map<String, String> secrets = new HashMap<>();
        if (!live.token().isEmpty()) {
            secrets.put("token-file", '"' + live.token() + '"');
        }
        if (!live.workload().logins().isEmpty()) {
            secrets.put(
                    "tokens",
                    live.workload().logins().stream()
                            .limit(live.workload().stages().clients())
                            .collect(Collectors.joining("\"\n\"", "\"", "\"")));
        }
        return secrets;
    }

    private record RealPace(Interruption interruption) implements ClusterRun.Pace {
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
