package plaza.loadgen.run.kubernetes;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.support.text.Units;
import plaza.loadgen.spec.document.TextFiles;
import plaza.loadgen.spec.workload.Arrivals;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Tokens;
import plaza.loadgen.spec.workload.Workload;

/** The text of the files from which a Job's workers read the run, by the flag that names each, without its dashes. */
public final class WorkerFiles {
    private WorkerFiles() {}

    /** The scenario, which is the stages alone if there is no file, and the certificates to trust. */
    public static Map<String, String> plain(Stages stages, @Nullable Path scenario, @Nullable Path certificates) {
        Map<String, String> files = new HashMap<>();
        files.put("scenario", scenario == null ? asScenario(stages) : TextFiles.read(scenario, JobPlan.MAX_DATA_BYTES));
        if (certificates != null) {
            files.put("ca-cert", TextFiles.read(certificates, JobPlan.MAX_DATA_BYTES));
        }
        return files;
    }

    /** The server's token, and a login and a row of data for each client. */
    public static Map<String, String> secret(String token, Workload workload) {
        Map<String, String> files = new HashMap<>();
        if (!token.isEmpty()) {
            files.put("token-file", Tokens.format(List.of(token)));
        }
        if (!workload.data().isEmpty()) {
            files.put("data", workload.data().format(workload.stages().clientsInAll()));
        }
        if (!workload.logins().isEmpty()) {
            files.put(
                    "tokens",
                    Tokens.format(workload.logins().stream()
                            .limit(workload.stages().clientsInAll())
                            .toList()));
        }
        return files;
    }

    /** The headers, and the URLs if any has a secret part. */
    public static Map<String, String> requests(List<Target> targets, RequestHeaders headers) {
        Map<String, String> files = new HashMap<>();
        if (targets.stream().anyMatch(Target::hasSecretUrl)) {
            files.put(JobPlan.URLS, targets.stream().map(Target::wholeUrl).collect(Collectors.joining("\n")));
        }
        if (!headers.isEmpty()) {
            files.put(
                    "header-file",
                    headers.all().stream()
                            .map(header -> header.name() + ": " + header.value())
                            .collect(Collectors.joining("\n")));
        }
        return files;
    }

    private static String asScenario(Stages stages) {
        Arrivals arrivals = stages.arrivals();
        if (arrivals != null) {
            // The rate and the stay come as the flags that gave them.
            return "ramp: %s\nduration: %s\n"
                    .formatted(
                            Units.formatDuration(arrivals.stages().get(0).duration()),
                            Units.formatDuration(arrivals.stages().get(1).duration()));
        }
        return "clients: %s\nramp: %s\nduration: %s\n"
                .formatted(
                        stages.clients(),
                        Units.formatDuration(stages.ramp()),
                        Units.formatDuration(stages.total().minus(stages.ramp())));
    }
}
