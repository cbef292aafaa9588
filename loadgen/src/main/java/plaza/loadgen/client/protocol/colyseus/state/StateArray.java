package plaza.loadgen.client.protocol.colyseus.state;

import java.util.Collections;
import java.util.Objects;

/**
 * An array. A deleted item leaves a hole until the end of the section, so that the positions in later operations still
 * hold. An array that is filtered by a view names its items by their ids, as each client has other positions.
 */
final class StateArray extends StateCollection {
    /** Items may come out of order, but a position far past the end must not cost memory. */
    private static final int MAX_GAP_ITEMS = 65_536;

    private boolean hasHoles;

    StateArray(int id, CollectionType type) {
        super(id, type);
    }

    @Override
    boolean applySection(PatchDecoder patch) {
        try {
            while (patch.hasOperation()) {
                if (!apply(patch.in.u8(), patch)) {
                    return false;
                }
            }
            return true;
        } finally {
            closeHoles(patch.graph);
        }
    }

    private boolean apply(int operation, PatchDecoder patch) {
        NodeGraph graph = patch.graph;
        switch (operation) {
            case Operation.CLEAR -> clear(graph);
            case Operation.REVERSE -> {
                graph.limits.step(size());
                Collections.reverse(items);
            }
            case Operation.DELETE -> makeHole(patch.in.index(), graph);
            case Operation.DELETE_BY_ID -> makeHole(positionOf(patch.in.index(), graph), graph);
            case Operation.ADD_BY_ID -> {
                return put(operation, positionOf(patch.in.index(), graph), patch);
            }
            default -> {
                return put(operation, patch.in.index(), patch);
            }
        }
        return true;
    }

    private boolean put(int operation, int position, PatchDecoder patch) {
        NodeGraph graph = patch.graph;
        Object item = patch.readValue(type.item(), operation, this);
        if (item == null || position - size() > MAX_GAP_ITEMS) {
            return false;
        }
        Object previous = position < size() ? items.get(position) : null;
        // The first patch after the full state repeats the additions that the full state already had.
        if (item.equals(previous)) {
            return true;
        }
        if (operation == Operation.ADD && previous != null && (position == 0 || patch.insertsAnywhere())) {
            insert(position, item, graph);
            return true;
        }
        if (operation == (Operation.DELETE | Operation.MOVE) && position < size()) {
            remove(position, graph);
        }
        while (size() <= position) {
            hasHoles |= size() < position;
            insert(size(), null, graph);
        }
        replace(position, item, graph);
        return true;
    }

    /** Where the item with this id is, or the end. */
    private int positionOf(int id, NodeGraph graph) {
        StateNode node = graph.find(id);
        if (node == null) {
            return size();
        }
        int position = items.indexOf(node);
        graph.limits.step(position < 0 ? size() : position);
        return position < 0 ? size() : position;
    }

    /** A server also deletes what it added since its last patch, so a position past the end is no divergence. */
    private void makeHole(int position, NodeGraph graph) {
        if (position < size()) {
            replace(position, null, graph);
            hasHoles = true;
        }
    }

    private void closeHoles(NodeGraph graph) {
        if (hasHoles) {
            hasHoles = false;
            int stepCount = size();
            items.removeIf(Objects::isNull);
            graph.limits.step(stepCount);
        }
    }
}
