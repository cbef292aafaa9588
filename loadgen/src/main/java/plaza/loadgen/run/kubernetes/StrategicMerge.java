package plaza.loadgen.run.kubernetes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;

/** Merges one part of a manifest into another, as {@code kubectl patch} does. */
final class StrategicMerge {
    /** The field that tells a list's items apart, for each list of a worker's pod that Kubernetes merges. */
    static final Map<String, String> MERGE_KEYS = Map.of(
            "containers",
            "name",
            "env",
            "name",
            "volumes",
            "name",
            "volumeMounts",
            "mountPath",
            "topologySpreadConstraints",
            "topologyKey");

    private StrategicMerge() {}

    /** Maps merge by key, and the lists above by item. A null removes a field, and any other value replaces it. */
    static void apply(JsonNode patch, ObjectNode base) {
        for (Map.Entry<String, JsonNode> field : patch.properties()) {
            String name = field.getKey();
            JsonNode value = field.getValue();
            String mergeKey = MERGE_KEYS.get(name);
            if (value.isNull()) {
                base.remove(name);
            } else if (value.isObject()) {
                apply(value, base.get(name) instanceof ObjectNode present ? present : base.putObject(name));
            } else if (value.isArray() && mergeKey != null && base.get(name) instanceof ArrayNode items) {
                value.forEach(item -> apply(item, itemLike(item, mergeKey, items)));
            } else {
                base.set(name, value.deepCopy());
            }
        }
    }

    private static ObjectNode itemLike(JsonNode wanted, String mergeKey, ArrayNode items) {
        for (JsonNode item : items) {
            if (item.path(mergeKey).equals(wanted.path(mergeKey))) {
                return (ObjectNode) item;
            }
        }
        return items.addObject();
    }
}
