package plaza.loadgen.run.kubernetes;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The objects that a run makes in a cluster. */
public final class Manifests {
    static final String RUN_LABEL = "app.kubernetes.io/instance";
    static final String CONTAINER = "worker";

    private static final String FILES = "/etc/plaza/run";
    private static final String SECRETS = "/etc/plaza/secret";
    /** The Job's own deadline deletes its pods, so it comes after plaza has had time to read their logs. */
    private static final Duration COLLECTION = Duration.ofMinutes(2);

    private static final YAMLMapper YAML = new YAMLMapper();

    private final JobPlan plan;

    public Manifests(JobPlan plan) {
        this.plan = plan;
    }

    /** All of them as YAML, with the credentials left out. */
    public String print(@Nullable String namespace, Instant now) {
        List<ObjectNode> all = new ArrayList<>(data());
        all.add(job(now));
        StringBuilder text = new StringBuilder();
        for (ObjectNode manifest : all) {
            if (manifest.get("stringData") instanceof ObjectNode secrets) {
                plan.secrets().keySet().forEach(key -> secrets.put(key, "REDACTED"));
            }
            if (namespace != null) {
                manifest.withObject("/metadata").put("namespace", namespace);
            }
            try {
                text.append(YAML.writeValueAsString(manifest));
            } catch (IOException impossibleInMemory) {
                throw new UncheckedIOException(impossibleInMemory);
            }
        }
        return text.toString();
    }

    ObjectNode job(Instant now) {
        ObjectNode job = template();
        label(job.withObject("/metadata").put("name", plan.name()));
        label(job.withObject("/spec/template/metadata"));
        job.withObject("/spec")
                .put("completions", plan.workers().count())
                .put("parallelism", plan.workers().count())
                .put(
                        "activeDeadlineSeconds",
                        Duration.between(now, plan.deadline()).plus(COLLECTION).toSeconds());

        ObjectNode pod = job.withObject("/spec/template/spec");
        pod.withObject("/topologySpreadConstraints/0/labelSelector/matchLabels").put(RUN_LABEL, plan.name());
        fill(pod.withObject("/containers/0"));
        mount(pod, "run", FILES).putObject("configMap").put("name", plan.name());
        if (!plan.secrets().isEmpty()) {
            mount(pod, "secret", SECRETS).putObject("secret").put("secretName", plan.name());
        }
        plan.workers().template().mergeInto(job.withObject("/spec/template"));
        return job;
    }

    /** The ConfigMap and any Secret, owned by a Job that exists, so that they go when it does. */
    List<ObjectNode> dataOwnedBy(JsonNode job) {
        List<ObjectNode> data = data();
        data.forEach(manifest -> manifest.withArray("/metadata/ownerReferences")
                .addObject()
                .put("apiVersion", "batch/v1")
                .put("kind", "Job")
                .put("name", plan.name())
                .put("uid", job.at("/metadata/uid").asText()));
        return data;
    }

    private List<ObjectNode> data() {
        ObjectNode files = holder("ConfigMap", "data", plan.files());
        return plan.secrets().isEmpty()
                ? List.of(files)
                : List.of(files, holder("Secret", "stringData", plan.secrets()));
    }

    private ObjectNode holder(String kind, String field, Map<String, String> files) {
        ObjectNode holder = YAML.createObjectNode().put("apiVersion", "v1").put("kind", kind);
        label(holder.putObject("metadata").put("name", plan.name()));
        new TreeMap<>(files).forEach(holder.put("immutable", true).putObject(field)::put);
        return holder;
    }

    private void fill(ObjectNode container) {
        JobPlan.Workers workers = plan.workers();
        ArrayNode args =
                container.put("name", CONTAINER).put("image", workers.image()).putArray("args");
        args.add("loadgen")
                .add("--as-worker")
                .add("--shard=$(SHARD)/" + workers.count())
                .add("--start-at=" + plan.startAt());
        Stream<String> urls = plan.secrets().containsKey(JobPlan.URLS)
                ? Stream.of("@" + SECRETS + "/" + JobPlan.URLS)
                : plan.targets().stream().map(Object::toString);
        // The kubelet expands $(NAME) in arguments, and $$ stands for $.
        Stream.concat(urls, plan.flags().stream()).forEach(argument -> args.add(argument.replace("$", "$$")));
        plan.files().keySet().stream().sorted().forEach(flag -> args.add("--" + flag + "=" + FILES + "/" + flag));
        plan.secrets().keySet().stream()
                .filter(name -> !name.equals(JobPlan.URLS))
                .sorted()
                .forEach(flag -> args.add("--" + flag + "=" + SECRETS + "/" + flag));

        // A CPU limit would throttle the clients and pass for latency. Without one the JVM counts the node's cores.
        String memory = Long.toString(workers.memoryBytes());
        container
                .withObject("/resources/requests")
                .put("cpu", workers.milliCores() + "m")
                .put("memory", memory);
        container.withObject("/resources/limits").put("memory", memory);
        // On fewer than two cores or under 1,792 MiB it would choose the Serial collector, and plaza is tuned for G1.
        container
                .withArray("/env")
                .addObject()
                .put("name", "JAVA_TOOL_OPTIONS")
                .put("value", "-XX:+UseG1GC -XX:ActiveProcessorCount=" + (workers.milliCores() + 999) / 1000);
    }

    private static ObjectNode mount(ObjectNode pod, String name, String path) {
        pod.withArray("/containers/0/volumeMounts")
                .addObject()
                .put("name", name)
                .put("mountPath", path)
                .put("readOnly", true);
        return pod.withArray("/volumes").addObject().put("name", name);
    }

    private void label(ObjectNode metadata) {
        metadata.putObject("labels")
                .put("app.kubernetes.io/name", "plaza-loadgen")
                .put(RUN_LABEL, plan.name());
    }

    private static ObjectNode template() {
        try (InputStream yaml = requireNonNull(Manifests.class.getResourceAsStream("job.yaml"))) {
            return (ObjectNode) YAML.readTree(yaml);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
