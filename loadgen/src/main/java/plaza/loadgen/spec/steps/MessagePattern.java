package plaza.loadgen.spec.steps;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.api.Message;
import plaza.loadgen.spec.template.PlainValues;
import plaza.loadgen.spec.template.Template;
import plaza.loadgen.spec.template.TreeTemplate;
import plaza.loadgen.spec.template.Values;

/**
 * The fields that a message must have. It may have more, at any depth, and a list may go on beyond the pattern's.
 *
 * <p>The fields with placeholders make up a key, so that a message finds its await among many by one look-up.
 */
public final class MessagePattern {
    private static final Object ABSENT = new Object();
    private static final Object NULL = new Object();

    /** Stand for an empty map and an empty list, which match any of their kind. */
    private enum Any {
        MAP,
        LIST
    }

    /** A path has the keys of maps and the indexes of lists. */
    private record Leaf<T>(List<Object> path, T value) {}

    private final TreeTemplate template;
    private final List<Leaf<Object>> fixed = new ArrayList<>();
    private final List<Leaf<Template>> filled = new ArrayList<>();

    public MessagePattern(TreeTemplate template) {
        this.template = template;
        // An empty pattern matches every message, even one that is no map.
        if (!Map.of().equals(template.tree())) {
            addLeaves(List.of(), template.tree());
        }
    }

    TreeTemplate template() {
        return template;
    }

    /** The key of the messages that match with these values, which must fill every placeholder. */
    Object keyFor(Values values) {
        Object[] key = new Object[filled.size()];
        for (int i = 0; i < key.length; i++) {
            key[i] = comparable(filled.get(i).value().value(values));
        }
        return Arrays.asList(key);
    }

    /** A message's key, or null if it cannot match with any values. */
    @Nullable
    Object keyOf(Message message) {
        for (int i = 0; i < fixed.size(); i++) {
            if (!isLike(fixed.get(i).value(), find(message, fixed.get(i).path()))) {
                return null;
            }
        }
        Object[] key = new Object[filled.size()];
        for (int i = 0; i < key.length; i++) {
            key[i] = comparable(find(message, filled.get(i).path()));
        }
        return Arrays.asList(key);
    }

    boolean matches(Message message, Values values) {
        Object key = keyOf(message);
        return key != null && template.unfilled(values).isEmpty() && key.equals(keyFor(values));
    }

    private void addLeaves(List<Object> path, @Nullable Object part) {
        if (part instanceof Map<?, ?> map && !map.isEmpty()) {
            map.forEach((key, value) -> addLeaves(extended(path, key), value));
        } else if (part instanceof List<?> list && !list.isEmpty()) {
            for (int i = 0; i < list.size(); i++) {
                addLeaves(extended(path, i), list.get(i));
            }
        } else if (part instanceof Template text) {
            filled.add(new Leaf<>(path, text));
        } else {
            fixed.add(new Leaf<>(
                    path, part instanceof Map ? Any.MAP : part instanceof List ? Any.LIST : comparable(part)));
        }
    }

    private static boolean isLike(Object expected, @Nullable Object found) {
        if (expected instanceof Any any) {
            return any == Any.MAP ? found instanceof Map : found instanceof List;
        }
        return expected.equals(comparable(found));
    }

    private static @Nullable Object find(Message message, List<Object> path) {
        Object part = message.value();
        for (int i = 0; i < path.size(); i++) {
            Object next = path.get(i);
            if (part instanceof Map<?, ?> map) {
                part = map.get(next);
                if (part == null && !map.containsKey(next)) {
                    return ABSENT;
                }
            } else if (part instanceof List<?> list && next instanceof Integer index && index < list.size()) {
                part = list.get(index);
            } else {
                return ABSENT;
            }
        }
        return part;
    }

    private static Object comparable(@Nullable Object value) {
        return requireNonNullElse(PlainValues.comparable(value), NULL);
    }

    private static List<Object> extended(List<Object> path, Object next) {
        return Stream.concat(path.stream(), Stream.of(next)).toList();
    }
}
