package plaza.loadgen.client.protocol.colyseus.state;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A map, set, collection or stream. The server gives each item an index, which it keeps while it is there, and patches
 * name items by it. Indexes rise as items are added, so their order is the server's own.
 */
final class IndexedCollection extends StateCollection {
    private final List<String> keys = new ArrayList<>();
    private int[] indexes = {};

    IndexedCollection(int id, CollectionType type) {
        super(id, type);
    }

    @Override
    public String key(int position) {
        return isMap() ? keys.get(position) : super.key(position);
    }

    @Override
    public @Nullable Object child(String name) {
        if (!isMap()) {
            return super.child(name);
        }
        int position = keys.indexOf(name);
        return position < 0 ? null : item(position);
    }

    @Override
    boolean applySection(PatchDecoder patch) {
        while (patch.hasOperation()) {
            int operation = patch.in.u8();
            if (operation == Operation.CLEAR) {
                clear(patch.graph);
            } else if (!apply(operation, patch.in.index(), patch)) {
                return false;
            }
        }
        return true;
    }

    private boolean apply(int operation, int index, PatchDecoder patch) {
        int position = Arrays.binarySearch(indexes, 0, size(), index);
        if (operation == Operation.DELETE) {
            // A server also deletes what it added since its last patch, and so has never sent.
            if (position >= 0) {
                delete(position, patch.graph);
            }
            return true;
        }
        String key = isMap() && Operation.adds(operation) ? patch.in.string() : null;
        Object item = patch.readValue(type.item(), operation, this);
        if (item == null || (position < 0 && !Operation.adds(operation))) {
            return false;
        }
        if (position < 0) {
            add(~position, index, key, item, patch.graph);
        } else {
            replace(position, item, patch.graph);
            if (key != null) {
                patch.graph.hold(key, this);
                patch.graph.drop(keys.set(position, key), this);
            }
        }
        return true;
    }

    private void add(int position, int index, @Nullable String key, Object item, NodeGraph graph) {
        int size = size();
        insert(position, item, graph);
        if (size == indexes.length) {
            indexes = Arrays.copyOf(indexes, size + size / 2 + 4);
        }
        System.arraycopy(indexes, position, indexes, position + 1, size - position);
        indexes[position] = index;
        if (key != null) {
            graph.hold(key, this);
            keys.add(position, key);
        }
    }

    private void delete(int position, NodeGraph graph) {
        remove(position, graph);
        System.arraycopy(indexes, position + 1, indexes, position, size() - position);
        if (isMap()) {
            graph.drop(keys.remove(position), this);
        }
    }

    @Override
    void clear(NodeGraph graph) {
        super.clear(graph);
        keys.forEach(key -> graph.drop(key, this));
        keys.clear();
    }

    private boolean isMap() {
        return type.kind() == CollectionType.Kind.MAP;
    }
}
