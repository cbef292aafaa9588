package plaza.loadgen.client.protocol.colyseus.state;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** An object or a collection in a mirror. Several others may hold it, and it is released when none does. */
public abstract sealed class StateNode permits StateObject, StateCollection {
    /** About what a node and its place in the table take on the heap, without its values. */
    static final int OVERHEAD_BYTES = 96;

    final int id;
    int holderCount;
    boolean isUnsettled;

    /** The entity or root that a change to this node is an update of. */
    StateNode owner = this;

    /** On an owner, the number of the last patch that made or updated it. */
    int lastPatch;

    StateNode(int id) {
        this.id = id;
    }

    /**
     * The field, map entry or item of this name, key or position: a Long, Double, BigInteger, Boolean, String or
     * another node. Null if there is none.
     */
    public abstract @Nullable Object child(String name);

    /** The id that the server gave it. */
    public final int id() {
        return id;
    }

    abstract void forEachChild(BiConsumer<String, Object> action);

    /** Applies the operations up to the next section. Stops and says false at one that refers to what is not there. */
    abstract boolean applySection(PatchDecoder patch);

    /** Lets go of all that it holds. */
    abstract void clear(NodeGraph graph);

    abstract long heapBytes();
}
