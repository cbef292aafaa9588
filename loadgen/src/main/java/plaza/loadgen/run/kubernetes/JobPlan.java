package plaza.loadgen.run.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.workload.Workload;

/**
 * A run on a cluster.
 *
 * @param name of the Job, the ConfigMap and the Secret
 * @param flags what every worker is given beside its URLs, shard, start and files
 * @param files the text of each file that a worker reads, by the flag that names it, without its dashes
 * @param secrets the same, for credentials
 */
public record JobPlan(
        String name,
        Workload workload,
        List<Target> targets,
        Instant startAt,
        Workers workers,
        List<String> flags,
        Map<String, String> files,
        Map<String, String> secrets) {
    /** What Kubernetes allows in one ConfigMap or Secret. */
    public static final int MAX_DATA_BYTES = 1 << 20;

    /** The one secret that no flag names: it holds the URLs, and stands in for them. */
    static final String URLS = "urls";

    /** For a slightly late start, the clients' leaving and the report. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    /** The pods, what each requests, and what the user adds to them. */
    public record Workers(int count, String image, long milliCores, long memoryBytes, PodTemplate template) {}

    public JobPlan {
        requireFit(
                files, "The scenario, bots and certificates are over the 1 MiB that a ConfigMap holds. Shorten them");
        requireFit(secrets, "The tokens and data are over the 1 MiB that a Secret holds. Give fewer or shorter ones");
    }

    public JobPlan startingAt(Instant instant) {
        return new JobPlan(name, workload, targets, instant, workers, flags, files, secrets);
    }

    /** When any worker that has not reported is given up. */
    Instant deadline() {
        return startAt.plus(workload.stages().total()).plus(GRACE);
    }

    @Override
    public String toString() {
        return name;
    }

    private static void requireFit(Map<String, String> data, String complaint) {
        if (data.values().stream()
                        .mapToLong(text -> text.getBytes(UTF_8).length)
                        .sum()
                > MAX_DATA_BYTES) {
            throw new InputException(complaint + ", or start the shards yourself with --shard.");
        }
    }
}
