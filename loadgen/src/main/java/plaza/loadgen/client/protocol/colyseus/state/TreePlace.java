package plaza.loadgen.client.protocol.colyseus.state;

import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node at one place in a mirror, read as a plain map or list. */
record TreePlace(StateNode node, @Nullable TreePlace parent) {
    /** What lies deeper is read as an empty map, and so is a node inside itself. */
    static final int MAX_DEPTH = 64;

    Map<String, Object> asMap() {
        return new AbstractMap<>() {
            @Override
            public @Nullable Object get(Object key) {
                Object child = node.child(key.toString());
                return child == null ? null : read(child);
            }

            @Override
            public boolean containsKey(Object key) {
                return node.child(key.toString()) != null;
            }

            @Override
            public Set<Entry<String, Object>> entrySet() {
                Map<String, Object> entries = new LinkedHashMap<>();
                node.forEachChild((name, child) -> entries.put(name, read(child)));
                return entries.entrySet();
            }
        };
    }

    private List<Object> asList(StateCollection items) {
        return new AbstractList<>() {
            @Override
            public Object get(int position) {
                return read(items.item(position));
            }

            @Override
            public int size() {
                return items.size();
            }
        };
    }

    private Object read(Object value) {
        if (!(value instanceof StateNode child)) {
            return value;
        }
        int depth = 0;
        for (TreePlace place = this; place != null; place = place.parent) {
            if (place.node == child || ++depth == MAX_DEPTH) {
                return Map.of();
            }
        }
        TreePlace place = new TreePlace(child, this);
        return child instanceof StateCollection items && items.type.kind() != CollectionType.Kind.MAP
                ? place.asList(items)
                : place.asMap();
    }
}
