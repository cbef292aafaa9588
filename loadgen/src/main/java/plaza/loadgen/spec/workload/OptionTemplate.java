package plaza.loadgen.spec.workload;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.template.TreeTemplate;

/**
 * A protocol's option that is a map, and that each client fills with its own values.
 *
 * @param places where each placeholder stands, which can be checked only once the data is known
 */
public record OptionTemplate(TreeTemplate tree, Map<String, Node> places) {
    public static final OptionTemplate EMPTY = new OptionTemplate(new TreeTemplate(Map.of(), List.of()), Map.of());

    public static OptionTemplate read(Node node) {
        Map<String, Node> places = new LinkedHashMap<>();
        TreeTemplate tree = TreeTemplate.read(node, places::putIfAbsent);
        if (!(tree.tree() instanceof Map)) {
            throw node.mistake("This needs keys with values, such as {name: Ada}.");
        }
        return new OptionTemplate(tree, places);
    }

    /** Throws {@link InputException} for a placeholder that nothing fills. */
    public void check(ClientData data, List<String> saved) {
        places.forEach((name, place) -> place.check(name, used -> ClientValues.checkName(used, data, saved)));
    }
}
