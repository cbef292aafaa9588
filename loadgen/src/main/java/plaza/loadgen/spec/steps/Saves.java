package plaza.loadgen.spec.steps;

import java.util.Map;
import java.util.Optional;
import plaza.loadgen.api.Message;
import plaza.loadgen.spec.workload.ClientValues;

/** The values to keep from an answer: each one's path in it, by the name that placeholders then use. */
public record Saves(Map<String, String> pathsByName) {
    public static final Saves NONE = new Saves(Map.of());

    /** Keeps those that the answer has, and gives the first path at which it has none. */
    public Optional<String> keep(Message answer, ClientValues values) {
        String missing = null;
        for (Map.Entry<String, String> save : pathsByName.entrySet()) {
            Object value =
                    answer.has(save.getValue()) ? answer.at(save.getValue()).value() : null;
            if (value != null) {
                values.save(save.getKey(), value);
            } else if (missing == null) {
                missing = save.getValue();
            }
        }
        return Optional.ofNullable(missing);
    }
}
