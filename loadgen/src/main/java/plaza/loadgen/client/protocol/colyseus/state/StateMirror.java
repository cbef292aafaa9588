package plaza.loadgen.client.protocol.colyseus.state;

import java.util.Collection;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** One client's copy of a room's state. Once it has thrown, it must be thrown away. */
public final class StateMirror {
    /** Hears what a patch has done, once all of it is applied. An entity is an object that is in a collection. */
    public interface Listener {
        Listener NONE = new Listener() {};

        default void onEnter(StateObject entity) {}

        default void onLeave(StateObject entity) {}

        /** How many of the entities that were there before have changed, with the rest of the state as one more. */
        default void onUpdates(int count) {}
    }

    static final int ROOT_ID = 0;

    private final NodeGraph graph = new NodeGraph();
    private final StateSchema schema;
    private final PatchDecoder decoder;
    private final StateObject root;
    private final Listener listener;
    private boolean hasFullState;

    public StateMirror(StateSchema schema, Listener listener) {
        this.schema = schema;
        this.listener = listener;
        decoder = new PatchDecoder(schema, graph);
        root = new StateObject(ROOT_ID, schema.root());
        root.holderCount = 1;
        graph.add(root);
    }

    public StateSchema schema() {
        return schema;
    }

    public StateObject root() {
        return root;
    }

    /** Applies the full state, and after it each patch. Says false if that refers to what the mirror lacks. */
    public boolean apply(byte[] bytes, int offset, int length) {
        boolean isWhole = decoder.apply(root, bytes, offset, length);
        graph.settle(listener);
        if (hasFullState) {
            listener.onUpdates(decoder.updateCount());
        }
        hasFullState = true;
        return isWhole;
    }

    /** The entity with this id, or null. */
    public @Nullable StateObject entity(int id) {
        return graph.find(id) instanceof StateObject object && object.isEntity ? object : null;
    }

    /** The collections whose items are objects, wherever they are in the state. */
    public Collection<StateCollection> entityCollections() {
        return Collections.unmodifiableSet(graph.entityCollections);
    }

    /** Empties the mirror, so that every entity leaves. */
    public void clear() {
        root.clear(graph);
        graph.settle(listener);
    }

    /** An estimate of the heap that it holds. */
    long heapBytes() {
        return graph.limits.heapBytes();
    }
}
