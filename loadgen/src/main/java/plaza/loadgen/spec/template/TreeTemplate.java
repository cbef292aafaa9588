package plaza.loadgen.spec.template;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.spec.document.Node;

/**
 * A tree of plain values in which texts may have placeholders.
 *
 * @param tree has a {@link Template} in the place of each text that has one
 * @param names those of its placeholders
 */
public record TreeTemplate(@Nullable Object tree, List<String> names) {
    /** Tells {@code onName} of each placeholder, and where it stands. */
    public static TreeTemplate read(Node node, BiConsumer<String, Node> onName) {
        Set<String> names = new LinkedHashSet<>();
        Object tree = treeOf(node, onName.andThen((name, place) -> names.add(name)));
        return new TreeTemplate(tree, List.copyOf(names));
    }

    /** The first of its names that has no value. */
    public Optional<String> unfilled(Values values) {
        for (int i = 0; i < names.size(); i++) {
            if (values.get(names.get(i)) == null) {
                return Optional.of(names.get(i));
            }
        }
        return Optional.empty();
    }

    /** A tree that is not to be changed. Every placeholder must have a value. */
    public @Nullable Object fill(Values values) {
        return names.isEmpty() ? tree : fill(tree, values);
    }

    private static @Nullable Object fill(@Nullable Object part, Values values) {
        if (part instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> filled = new LinkedHashMap<>();
            map.forEach((key, value) -> filled.put(key, fill(value, values)));
            return filled;
        }
        if (part instanceof List<?> list) {
            return list.stream().map(item -> fill(item, values)).toList();
        }
        return part instanceof Template template ? template.value(values) : part;
    }

    private static @Nullable Object treeOf(Node node, BiConsumer<String, Node> onName) {
        if (node.isMap()) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            node.asMap().forEach((key, value) -> map.put(keyOf(key, value), treeOf(value, onName)));
            return map;
        }
        if (node.isList()) {
            return node.asList().stream().map(item -> treeOf(item, onName)).toList();
        }
        if (!node.isScalar()) {
            return node.isString() ? "" : null;
        }
        return node.as(text -> node.isString() ? textOf(text, name -> onName.accept(name, node)) : bareValueOf(text));
    }

    private static String keyOf(String key, Node value) {
        Template template = value.check(key, Template::new);
        if (!template.names().isEmpty()) {
            throw value.mistake("A placeholder can be a value, but not a key.");
        }
        return template.text(Values.NONE, UnaryOperator.identity());
    }

    private static Object textOf(String text, Consumer<String> onName) {
        Template template = new Template(text);
        template.names().forEach(onName);
        return template.names().isEmpty() ? template.value(Values.NONE) : template;
    }

    /** What only YAML takes for a number, such as 007, stays text. */
    private static Object bareValueOf(String text) {
        if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
            return Boolean.parseBoolean(text);
        }
        return PlainValues.number(text).map(Object.class::cast).orElse(text);
    }
}
