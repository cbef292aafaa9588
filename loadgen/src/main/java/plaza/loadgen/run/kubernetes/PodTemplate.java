package plaza.loadgen.run.kubernetes;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.Documents;
import plaza.loadgen.spec.document.TextFiles;

/** What a user adds to the workers' pods, to fit them to a cluster. The cluster checks whatever is not checked here. */
public final class PodTemplate {
    public static final PodTemplate NONE = new PodTemplate(JsonNodeFactory.instance.objectNode());

    private static final int MAX_BYTES = 1 << 20;
    private static final List<String> TOP_KEYS = List.of("apiVersion", "kind", "metadata", "spec");
    private static final Set<String> MAPS_OF_TEXT = Set.of("annotations", "labels", "nodeSelector");
    private static final Set<String> MAPS = Set.of("metadata", "spec", "resources");
    private static final String DEPENDED_ON = "the run depends on it";

    /** The fields of the worker's container that are not the template's to set, and why. */
    private static final Map<String, String> RESERVED = Map.of(
            "/image", "--image sets it",
            "/args", DEPENDED_ON,
            "/resources/requests/cpu", "--worker-cpu sets it",
            "/resources/requests/memory", "--worker-memory sets it",
            "/resources/limits/memory", "--worker-memory sets it");

    private final ObjectNode patch;

    private PodTemplate(ObjectNode patch) {
        this.patch = patch;
    }

    /** Reads a pod's {@code metadata} and {@code spec} from YAML or JSON. */
    public static PodTemplate read(Path file) {
        String text = TextFiles.read(file, MAX_BYTES).replace('\u00A0', ' ');
        // A document has the limits, and the mistakes by line, but not the types that Kubernetes needs.
        Documents.parse(text, file).asMap();
        try {
            // JSON is YAML, but for the tabs that may indent it.
            String yaml = text.stripLeading().startsWith("{") ? text.replace('\t', ' ') : text;
            JsonNode tree = treeOf(yaml);
            checkTop(tree);
            checkFields(tree, "");
            tree.at("/spec/containers").forEach(PodTemplate::checkContainer);
            return new PodTemplate(((ObjectNode) tree).retain("metadata", "spec"));
        } catch (YAMLException e) {
            throw new InputException(
                            "This is not YAML as Kubernetes reads it: " + PlainText.of(String.valueOf(e.getMessage())),
                            e)
                    .at(TextFiles.nameOf(file));
        } catch (InputException mistake) {
            throw mistake.at(TextFiles.nameOf(file));
        }
    }

    void mergeInto(ObjectNode pod) {
        StrategicMerge.apply(patch, pod);
    }

    private static JsonNode treeOf(String yaml) {
        try {
            return new ObjectMapper().valueToTree(new Yaml(new DatesAsText()).load(yaml));
        } catch (IllegalArgumentException | ClassCastException misfit) {
            throw new InputException(
                    "A key is null, or a value is not of its type. Put it in quotes, without any !!tag.", misfit);
        }
    }

    private static void checkTop(JsonNode tree) {
        if (!tree.path("kind").asText("Pod").equals("Pod") || tree.at("/spec").has("template")) {
            throw new InputException("This is not a pod. Give only the template's own 'metadata' and 'spec'.");
        }
        for (Map.Entry<String, JsonNode> field : tree.properties()) {
            if (!TOP_KEYS.contains(field.getKey())) {
                throw new InputException(
                        PlainText.quoted(field.getKey())
                                + " cannot be at the top. Put annotations and labels under 'metadata', and the rest under 'spec'.");
            }
        }
        if (!tree.has("metadata") && !tree.has("spec")) {
            throw new InputException("The template is empty. Give a pod's 'metadata' or 'spec'.");
        }
        refuseIfSet(tree.at("/spec/restartPolicy"), "restartPolicy", DEPENDED_ON);
        refuseIfSet(
                tree.at("/metadata/labels").path(Manifests.RUN_LABEL), "the label " + Manifests.RUN_LABEL, DEPENDED_ON);
    }

    private static void checkFields(JsonNode parent, String parentName) {
        for (Map.Entry<String, JsonNode> field : parent.properties()) {
            String name = field.getKey();
            JsonNode value = field.getValue();
            if (name.startsWith("$")) {
                throw new InputException("Directives such as " + PlainText.quoted(name)
                        + " are not supported. To remove a field, set it to null.");
            } else if (MAPS_OF_TEXT.contains(parentName)) {
                if (!value.isTextual() && !value.isNull()) {
                    throw new InputException(
                            "The value of " + PlainText.quoted(name) + " must be text. Put it in quotes.");
                }
            } else if (MAPS.contains(name) || MAPS_OF_TEXT.contains(name)) {
                if (!value.isObject()) {
                    throw new InputException(
                            "'" + name + "' takes keys with values, as in 'key: value'. Give some, or leave it out.");
                }
                checkFields(value, name);
            } else if (StrategicMerge.MERGE_KEYS.containsKey(name)) {
                checkItems(value, name);
            } else {
                checkFields(value, name);
            }
        }
    }

    private static void checkItems(JsonNode list, String name) {
        String mergeKey = requireNonNull(StrategicMerge.MERGE_KEYS.get(name));
        if (!list.isArray()
                || !list.valueStream().allMatch(item -> item.path(mergeKey).isTextual())) {
            throw new InputException("'%s' takes a list, with a %s in each item, as in '- %s: ...'."
                    .formatted(name, mergeKey, mergeKey));
        }
        list.forEach(item -> checkFields(item, name));
    }

    private static void checkContainer(JsonNode container) {
        String name = container.path("name").asText();
        if (name.equals(Manifests.CONTAINER)) {
            new TreeMap<>(RESERVED)
                    .forEach((field, why) -> refuseIfSet(
                            container.at(field),
                            "the worker's " + field.substring(1).replace('/', '.'),
                            why));
        } else if (!container.has("image")) {
            throw new InputException("The container %s has no image. To change plaza's own container, name it '%s'."
                    .formatted(PlainText.quoted(name), Manifests.CONTAINER));
        }
    }

    private static void refuseIfSet(JsonNode value, String what, String why) {
        if (!value.isMissingNode()) {
            throw new InputException("A template cannot set " + what + ", since " + why + ". Leave it out.");
        }
    }

    /** Kubernetes has no dates, so an annotation that looks like one is text. */
    private static final class DatesAsText extends SafeConstructor {
        DatesAsText() {
            super(new LoaderOptions());
            yamlConstructors.put(Tag.TIMESTAMP, new ConstructYamlStr());
        }
    }
}
