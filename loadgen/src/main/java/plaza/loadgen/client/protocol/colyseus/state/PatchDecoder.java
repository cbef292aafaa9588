package plaza.loadgen.client.protocol.colyseus.state;

import org.jspecify.annotations.Nullable;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;

/** Walks the sections of a patch or a full state, and reads the values in them for the nodes. */
final class PatchDecoder {
    final SchemaReader in = new SchemaReader();
    final NodeGraph graph;

    private final StateSchema schema;
    private final RecentNodes recent = new RecentNodes();
    private int patchNumber;
    private int updateCount;

    PatchDecoder(StateSchema schema, NodeGraph graph) {
        this.schema = schema;
        this.graph = graph;
    }

    /**
     * Says whether the mirror had all that the patch refers to. What it lacks has no known type and so no known length.
     * Decoding goes on at the next bytes that look like a section, as it does in Colyseus's own clients.
     */
    boolean apply(StateObject root, byte[] bytes, int offset, int length) {
        in.wrap(bytes, offset, length);
        graph.limits.startPatch();
        recent.warm(graph);
        patchNumber++;
        updateCount = 0;
        boolean isWhole = applySection(root);
        while (in.remaining() > 0) {
            if (isWhole) {
                isWhole = applyNextSection();
            } else {
                applyNextLikelySection();
            }
        }
        in.release();
        return isWhole;
    }

    /** How many entities the last patch updated, with the root as one. */
    int updateCount() {
        return updateCount;
    }

    boolean hasOperation() {
        int next = in.peek();
        return next >= 0 && next != Operation.SECTION;
    }

    boolean insertsAnywhere() {
        return schema.dialect() == Dialect.SINCE_0_18;
    }

    /** Gives null for an object that the mirror lacks. */
    @Nullable
    Object readValue(ValueType type, int operation, StateNode holder) {
        if (type instanceof ObjectType declared) {
            return readObject(declared, operation, holder);
        }
        if (type instanceof CollectionType collection) {
            return readCollection(collection, holder);
        }
        if (type instanceof BoxedType boxed) {
            return boxed.read(in);
        }
        NumberType number = (NumberType) type;
        return number.box(number.read(in));
    }

    private boolean applyNextSection() {
        in.skip(1);
        int id = in.index();
        recent.add(id);
        StateNode node = graph.find(id);
        return node != null && applySection(node);
    }

    private void applyNextLikelySection() {
        try {
            if (hasOperation()) {
                in.skip(1);
            } else {
                applyNextSection();
            }
        } catch (WireException notASection) {
            if (notASection.close().code() == Close.TOO_LARGE) {
                throw notASection;
            }
        }
    }

    private boolean applySection(StateNode node) {
        boolean holdsEntities = node instanceof StateCollection items && items.type.holdsEntities();
        if (node.owner.lastPatch != patchNumber && !holdsEntities && hasOperation()) {
            node.owner.lastPatch = patchNumber;
            updateCount++;
        }
        return node.applySection(this);
    }

    private @Nullable StateNode readObject(ObjectType declared, int operation, StateNode holder) {
        int id = in.index();
        StateNode known = graph.find(id);
        if (id == StateMirror.ROOT_ID || known instanceof StateCollection) {
            return null;
        }
        if (!Operation.adds(operation)) {
            return known;
        }
        ObjectType type = declared;
        if (in.peek() == Operation.SUBCLASS) {
            in.skip(1);
            type = schema.type(in.index());
        }
        if (known != null || type == null) {
            return known;
        }
        return adopt(new StateObject(id, type), holder);
    }

    private @Nullable StateNode readCollection(CollectionType type, StateNode holder) {
        int id = in.index();
        StateNode known = graph.find(id);
        if (known != null) {
            return known instanceof StateCollection ? known : null;
        }
        boolean isArray = type.kind() == CollectionType.Kind.ARRAY;
        return adopt(isArray ? new StateArray(id, type) : new IndexedCollection(id, type), holder);
    }

    private StateNode adopt(StateNode node, StateNode holder) {
        node.owner = holder.owner;
        node.lastPatch = patchNumber;
        graph.add(node);
        return node;
    }
}
