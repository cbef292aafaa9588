package plaza.loadgen.run.kubernetes;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.run.kubernetes.Kubectl.Answer;

/** One namespace of one cluster, and the few things that a run asks of it. */
public final class ClusterClient {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Kubectl kubectl;
    private final List<String> scope = new ArrayList<>();
    private String place = "this pod's cluster";
    private String lastError = "";

    private ClusterClient(Kubectl kubectl) {
        this.kubectl = kubectl;
    }

    /**
     * Settles the context and namespace now, so that switching them in another terminal cannot strand a run.
     *
     * @param isInPod whether kubectl can fall back on a service account
     */
    public static ClusterClient find(
            Kubectl kubectl, @Nullable String context, @Nullable String namespace, boolean isInPod) {
        ClusterClient cluster = new ClusterClient(kubectl);
        List<String> view = new ArrayList<>(List.of("config", "view", "--minify", "--output=json"));
        if (context != null) {
            view.add("--context=" + context);
        }
        Answer config = kubectl.run(view, "");
        if (!config.ok() && (context != null || !isInPod)) {
            throw new InputException("kubectl knows no cluster to use: " + PlainText.of(config.lastError())
                    + ". Set KUBECONFIG, or choose a context with --context.");
        }
        String chosen = namespace;
        if (config.ok()) {
            JsonNode current = parse(config.out()).at("/contexts/0");
            chosen = namespace == null ? current.at("/context/namespace").asText("default") : namespace;
            cluster.scope.add("--context=" + current.path("name").asText());
            cluster.place = "context " + current.path("name").asText();
        }
        if (chosen != null) {
            cluster.scope.add("--namespace=" + chosen);
            cluster.place = "namespace " + chosen + " of " + cluster.place;
        }
        return cluster;
    }

    /** Finds out before anything is made whether a run could be followed and removed. */
    public void requirePermissions(boolean needsSecret) {
        List<String> needed = new ArrayList<>(List.of(
                "create jobs.batch",
                "delete jobs.batch",
                "create configmaps",
                "list pods",
                "get pods",
                "get pods --subresource=log"));
        if (needsSecret) {
            needed.add("create secrets");
        }
        List<String> denied = needed.stream().filter(action -> !may(action)).toList();
        if (!denied.isEmpty()) {
            throw new InputException("You have no permission to "
                    + String.join(", ", denied).replace(" --subresource=", "/") + " in " + this
                    + ". Choose another with --namespace, or ask for the Role in examples/kubernetes/role.yaml.");
        }
    }

    /** Gives the object as the cluster holds it. */
    JsonNode create(JsonNode manifest) {
        Answer answer = call(manifest.toString(), "create", "--filename=-", "--output=json");
        if (!answer.ok()) {
            throw new InputException(
                    "The " + manifest.path("kind").asText() + " was refused in " + this + ": " + lastError);
        }
        return parse(answer.out());
    }

    /** A run's pods, or nothing if the cluster does not answer. */
    Optional<JsonNode> pods(String run) {
        Answer answer = call("", "get", "pods", selector(run), "--output=json");
        return Optional.of(parse(answer.out()).path("items")).filter(items -> answer.ok() && items.isArray());
    }

    /** The last line that each of a run's pods has logged, as far as it can be had. */
    List<String> lastLines(String run) {
        return call("", "logs", selector(run), "--container=" + Manifests.CONTAINER, "--tail=1", "--ignore-errors")
                .out()
                .lines()
                .toList();
    }

    Optional<String> log(String pod) {
        Answer answer = call("", "logs", pod, "--container=" + Manifests.CONTAINER);
        return answer.ok() ? Optional.of(answer.out()) : Optional.empty();
    }

    /** What the Job's controller last complained of, such as a quota, or an empty string. */
    String lastWarningEvent(String run) {
        JsonNode events = parse(call(
                                "",
                                "get",
                                "events",
                                "--output=json",
                                "--field-selector=type=Warning,involvedObject.name=" + run)
                        .out())
                .path("items");
        return events.path(events.size() - 1).path("message").asText();
    }

    /** Has the kubelets send SIGTERM. A pod that is past its deadline keeps its log, and a deleted one does not. */
    boolean stop(Collection<String> pods) {
        Stream<String> patch = Stream.of("patch", "pods", "--patch={\"spec\":{\"activeDeadlineSeconds\":1}}");
        return call("", Stream.concat(patch, pods.stream()).toArray(String[]::new))
                .ok();
    }

    /** Deletes a Job, and so its pods and all else that it owns. */
    boolean remove(String run) {
        return call("", "delete", "job", run, "--ignore-not-found", "--cascade=background", "--wait=false")
                .ok();
    }

    /** What a user would type to remove a run. */
    String removalCommand(String run) {
        return "kubectl " + String.join(" ", scope) + " delete job " + run;
    }

    /** Why the last call that failed did. */
    String lastError() {
        return lastError;
    }

    @Override
    public String toString() {
        return PlainText.of(place);
    }

    private boolean may(String action) {
        Answer answer = call("", ("auth can-i " + action).split(" ", -1));
        if (answer.ok() || answer.out().startsWith("no")) {
            return answer.ok();
        }
        throw new InputException("Cannot use the cluster (" + this + "): " + lastError
                + " Check that it is up and that you are logged in, with 'kubectl get pods'.");
    }

    private Answer call(String input, String... arguments) {
        Answer answer =
                kubectl.run(Stream.concat(Stream.of(arguments), scope.stream()).toList(), input);
        if (!answer.ok()) {
            lastError = PlainText.of(answer.lastError());
        }
        return answer;
    }

    private static String selector(String run) {
        return "--selector=" + Manifests.RUN_LABEL + "=" + run;
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JacksonException cutShort) {
            return MissingNode.getInstance();
        }
    }
}
