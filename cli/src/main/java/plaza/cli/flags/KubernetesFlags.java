package plaza.cli.flags;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.engine.text.InputException;
import plaza.loadgen.run.kubernetes.ClusterClient;
import plaza.loadgen.run.kubernetes.JobPlan;
import plaza.loadgen.run.kubernetes.KubectlProgram;
import plaza.loadgen.run.kubernetes.PodTemplate;
import plaza.loadgen.spec.workload.ShardId;

/** The flags that send a run to a cluster. */
public final class KubernetesFlags extends CommandPart {
    private static final long BASE_MEMORY_BYTES = 512L << 20;
    /** Leaves room for a collector, and for views larger than the default world's. */
    private static final long MEMORY_BYTES_PER_CLIENT = 256 << 10;

    private static final long LEAST_MEMORY_BYTES = 16 << 20;
    private static final int MOST_CORES = 1024;

    @Option(
            names = "--kubernetes",
            description = "Run the clients as a Job, through kubectl, and merge its workers' reports.")
    public boolean isOn;

    @Option(names = "--workers", paramLabel = "N", description = "The Job's pods, each running one shard. Default: 1.")
    public int workers = 1;

    @Option(names = "--image", paramLabel = "IMAGE", description = "The plaza image that the workers run.")
    String image = "";

    @Option(
            names = "--context",
            paramLabel = "NAME",
            description = "The kubeconfig's context. Default: the current one.")
    @Nullable
    String context;

    @Option(names = "--namespace", paramLabel = "NAME", description = "Where the Job goes. Default: the context's.")
    @Nullable
    public String namespace;

    @Option(
            names = "--worker-cpu",
            paramLabel = "CORES",
            description = "The CPU that each worker requests. Default: 1.")
    double cores = 1;

    @Option(
            names = "--worker-memory",
            paramLabel = "SIZE",
            converter = Converters.Size.class,
            description = "Each worker's memory. Default: 512MiB, and 256KiB for each of its clients.")
    @Nullable
    Long memoryBytes;

    @Option(
            names = "--pod-template",
            paramLabel = "FILE",
            description = "A pod's metadata and spec to merge into the workers', such as tolerations or a pull secret.")
    @Nullable
    Path podTemplate;

    @Option(
            names = "--start-in",
            paramLabel = "D",
            description = "The time that workers have to find a node and pull the image. Default: 30s.")
    Duration startIn = Duration.ofSeconds(30);

    @Option(names = "--dry-run", description = "Print the manifests, without the tokens, and make nothing.")
    public boolean isDryRun;

    /** Refuses these flags on a run that stays on this machine. */
    public void requireUnused() {
        List<String> given = typedFlagsExcept("--kubernetes");
        if (!given.isEmpty()) {
            throw new InputException(String.join(" and ", given)
                    + " would have no effect without --kubernetes. Add it, or use --shard on machines of your own.");
        }
    }

    public JobPlan.Workers workers(int clients) {
        if (!image.matches("\\S+")) {
            throw new InputException(
                    "--kubernetes needs --image, with the name of a plaza image that the cluster can pull.");
        }
        if (workers < 1 || workers > ShardId.MAX_COUNT) {
            throw new InputException("--workers cannot be " + workers + ". Give 1 to " + ShardId.MAX_COUNT + ".");
        }
        if (cores < 0.001 || cores > MOST_CORES) {
            throw new InputException("--worker-cpu is out of range. Give 0.001 to " + MOST_CORES + " cores.");
        }
        long memory =
                requireNonNullElse(memoryBytes, BASE_MEMORY_BYTES + MEMORY_BYTES_PER_CLIENT * (clients / workers));
        if (memory < LEAST_MEMORY_BYTES) {
            throw new InputException("No container starts in so little --worker-memory. Give a size such as 1GiB.");
        }
        return new JobPlan.Workers(
                workers,
                image,
                Math.round(cores * 1000),
                memory,
                podTemplate == null ? PodTemplate.NONE : PodTemplate.read(podTemplate));
    }

    public Instant start(@Nullable Instant given, Instant now) {
        if (given == null) {
            return now.plus(startIn).plusMillis(999).truncatedTo(ChronoUnit.SECONDS);
        }
        if (isTyped("--start-in")) {
            throw new InputException("--start-at and --start-in both say when to start. Give one.");
        }
        if (given.isBefore(now)) {
            throw new InputException("--start-at " + given + " has passed. Give a later one, or leave it out.");
        }
        return given;
    }

    public ClusterClient cluster() {
        boolean isInPod = environment().get("KUBERNETES_SERVICE_HOST") != null;
        return ClusterClient.find(new KubectlProgram("kubectl"), context, namespace, isInPod);
    }
}
