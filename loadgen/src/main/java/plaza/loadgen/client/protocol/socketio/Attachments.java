package plaza.loadgen.client.protocol.socketio;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.api.Message;

/** Moves bytes between a packet's tree and its attachments. In the tree's JSON, a placeholder stands for each. */
final class Attachments {
    private static final String MARK = "_placeholder";
    private static final String NUMBER = "num";

    private Attachments() {}

    /** Copies a tree with placeholders for its bytes, which it adds to the list. */
    static @Nullable Object extract(@Nullable Object tree, List<byte[]> attachments) {
        if (tree instanceof byte[] bytes) {
            attachments.add(bytes);
            return Message.of(MARK, true, NUMBER, attachments.size() - 1).value();
        }
        return mapChildren(tree, child -> extract(child, attachments));
    }

    /** Copies a tree with bytes for its placeholders. Each is taken out of the array, so none is there twice. */
    static @Nullable Object insert(@Nullable Object tree, byte[] @Nullable [] attachments) {
        if (!(tree instanceof Map<?, ?> map && Boolean.TRUE.equals(map.get(MARK)))) {
            return mapChildren(tree, child -> insert(child, attachments));
        }
        if (!(map.get(NUMBER) instanceof Integer index)
                || index < 0
                || index >= attachments.length
                || attachments[index] == null) {
            throw new WireException("the server sent a placeholder with no attachment of its own");
        }
        byte[] bytes = attachments[index];
        attachments[index] = null;
        return bytes;
    }

    private static @Nullable Object mapChildren(@Nullable Object tree, UnaryOperator<@Nullable Object> change) {
        if (tree instanceof Map<?, ?> map) {
            Map<Object, @Nullable Object> copy = new LinkedHashMap<>();
            map.forEach((key, value) -> copy.put(key, change.apply(value)));
            return copy;
        }
        if (tree instanceof List<?> list) {
            List<@Nullable Object> copy = new ArrayList<>(list);
            copy.replaceAll(change);
            return copy;
        }
        return tree;
    }
}
