package plaza.loadgen.client.protocol.colyseus.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The items of a map, array, set, collection or stream. */
public abstract sealed class StateCollection extends StateNode permits StateArray, IndexedCollection {
    private static final int SLOT_BYTES = 16;

    final CollectionType type;

    /** Only an array has nulls, and only while a section is applied to it. */
    final List<@Nullable Object> items = new ArrayList<>();

    /** The most items that it has had, since a list keeps the room for them. */
    private int slotCount;

    StateCollection(int id, CollectionType type) {
        super(id);
        this.type = type;
    }

    /** The name of its field. */
    public final String name() {
        return type.fieldName();
    }

    public final int size() {
        return items.size();
    }

    public final Object item(int position) {
        return requireNonNull(items.get(position));
    }

    /** The key of a map's item. In other collections it is the position. */
    public String key(int position) {
        return Integer.toString(position);
    }

    @Override
    public @Nullable Object child(String name) {
        try {
            int position = Integer.parseInt(name);
            return position >= 0 && position < size() ? item(position) : null;
        } catch (NumberFormatException notAPosition) {
            return null;
        }
    }

    @Override
    final void forEachChild(BiConsumer<String, Object> action) {
        for (int position = 0; position < size(); position++) {
            action.accept(key(position), item(position));
        }
    }

    final void insert(int position, @Nullable Object item, NodeGraph graph) {
        if (items.size() == slotCount) {
            graph.limits.allocate(SLOT_BYTES);
            slotCount++;
        }
        graph.limits.step(items.size() - position);
        graph.hold(item, this);
        items.add(position, item);
    }

    final void replace(int position, @Nullable Object item, NodeGraph graph) {
        graph.hold(item, this);
        graph.drop(items.set(position, item), this);
    }

    final void remove(int position, NodeGraph graph) {
        graph.limits.step(items.size() - position);
        graph.drop(items.remove(position), this);
    }

    @Override
    void clear(NodeGraph graph) {
        for (int position = 0; position < items.size(); position++) {
            graph.drop(items.get(position), this);
        }
        items.clear();
    }

    @Override
    final long heapBytes() {
        return OVERHEAD_BYTES + (long) SLOT_BYTES * slotCount;
    }
}
