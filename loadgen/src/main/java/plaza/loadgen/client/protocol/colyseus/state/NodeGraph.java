package plaza.loadgen.client.protocol.colyseus.state;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps track of which nodes are held. What that means is settled at the end of a patch, so an entity that moves from
 * one collection to another neither leaves nor enters.
 */
final class NodeGraph {
    private static final int BOX_BYTES = 24;
    private static final int STRING_BYTES = 40;

    final MirrorLimits limits = new MirrorLimits();

    /** In the order in which they came. */
    final Set<StateCollection> entityCollections = new LinkedHashSet<>();

    private final NodeTable table = new NodeTable();

    /** The nodes that have gained or lost a holder in this patch, each once. */
    private final ArrayDeque<StateNode> unsettled = new ArrayDeque<>();

    @Nullable
    StateNode find(int id) {
        return table.get(id);
    }

    void add(StateNode node) {
        limits.allocate(node.heapBytes());
        table.put(node);
        if (node instanceof StateCollection collection && collection.type.holdsEntities()) {
            entityCollections.add(collection);
        }
    }

    void hold(@Nullable Object value, StateNode holder) {
        if (value instanceof StateNode node) {
            count(node, holder, 1);
            if (node instanceof StateObject item && holder instanceof StateCollection collection) {
                item.collectionName = collection.name();
                item.owner = item;
            }
        } else {
            limits.allocate(heapBytes(value));
        }
    }

    void drop(@Nullable Object value, StateNode holder) {
        if (value instanceof StateNode node) {
            count(node, holder, -1);
        } else {
            limits.free(heapBytes(value));
        }
    }

    /** Releases what nothing holds, and says which entities have entered and left. */
    void settle(StateMirror.Listener listener) {
        for (StateNode node = unsettled.poll(); node != null; node = unsettled.poll()) {
            node.isUnsettled = false;
            if (node instanceof StateObject object && object.isEntity != (object.membershipCount > 0)) {
                object.isEntity = !object.isEntity;
                if (object.isEntity) {
                    listener.onEnter(object);
                } else {
                    listener.onLeave(object);
                }
            }
            if (node.holderCount == 0) {
                table.remove(node);
                if (node instanceof StateCollection) {
                    entityCollections.remove(node);
                }
                node.clear(this);
                limits.free(node.heapBytes());
            }
        }
    }

    private void count(StateNode node, StateNode holder, int change) {
        node.holderCount += change;
        if (node instanceof StateObject item && holder instanceof StateCollection) {
            item.membershipCount += change;
        }
        if (!node.isUnsettled) {
            node.isUnsettled = true;
            unsettled.add(node);
        }
    }

    private static long heapBytes(@Nullable Object value) {
        if (value instanceof String text) {
            return STRING_BYTES + (long) Character.BYTES * text.length();
        }
        return value == null ? 0 : BOX_BYTES;
    }
}
