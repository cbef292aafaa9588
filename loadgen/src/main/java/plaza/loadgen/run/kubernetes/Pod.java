package plaza.loadgen.run.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A worker's pod, as the API last showed it. */
record Pod(JsonNode json) {
    static final String DELETED = "was deleted or evicted";

    String name() {
        return json.at("/metadata/name").asText();
    }

    int shard() {
        return json.at("/metadata/annotations")
                .path("batch.kubernetes.io/job-completion-index")
                .asInt(-1);
    }

    /** Goes by the worker's own container too, since a sidecar can keep the pod running after it. */
    boolean hasEnded() {
        return state().has("terminated") || json.at("/status/phase").asText().matches("Succeeded|Failed");
    }

    boolean isRunning() {
        return state().has("running") && !hasEnded();
    }

    /** A namespace's LimitRange gives one to a container that has none. */
    boolean hasCpuLimit() {
        return json.at("/spec/containers")
                .valueStream()
                .anyMatch(container -> container.path("name").asText().equals(Manifests.CONTAINER)
                        && container.at("/resources/limits").has("cpu"));
    }

    /** Why it has not started, in Kubernetes' own words. */
    String whyWaiting() {
        if (state().has("waiting")) {
            return words(state().path("waiting"));
        }
        for (JsonNode condition : json.at("/status/conditions")) {
            if (condition.path("type").asText().equals("PodScheduled")
                    && condition.path("status").asText().equals("False")) {
                return words(condition);
            }
        }
        return json.at("/spec/nodeName").isMissingNode() ? "no node was chosen for it" : "its node has not started it";
    }

    String howItEnded() {
        JsonNode end = state().path("terminated");
        if (end.path("reason").asText().equals("OOMKilled")) {
            return "ran out of memory (OOMKilled). Raise --worker-memory, or use more workers";
        }
        if (json.path("status").has("reason")) {
            return "was stopped (" + words(json.path("status")) + ")";
        }
        if (json.path("metadata").has("deletionTimestamp")) {
            return DELETED;
        }
        int code = end.path("exitCode").asInt();
        String how = code > 128 ? "was killed by signal " + (code - 128) : "ended with exit code " + code;
        return end.has("message") ? how + " (" + words(end) + ")" : how;
    }

    private JsonNode state() {
        for (JsonNode container : json.at("/status/containerStatuses")) {
            if (container.path("name").asText().equals(Manifests.CONTAINER)) {
                return container.path("state");
            }
        }
        return MissingNode.getInstance();
    }

    private static String words(JsonNode state) {
        return Stream.of("reason", "message")
                .map(field -> state.path(field).asText().strip())
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining(": "));
    }
}
