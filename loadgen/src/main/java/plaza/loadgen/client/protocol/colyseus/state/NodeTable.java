package plaza.loadgen.client.protocol.colyseus.state;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A mirror's nodes by their ids. Every update starts with a look-up here, in memory that is cold when a loop has
 * thousands of clients. So the ids have an array of their own, and a search waits for no node.
 */
final class NodeTable {
    /** Random, so that no choice of ids can make them all collide. The table's order is never seen. */
    private static final int MULTIPLIER = ThreadLocalRandom.current().nextInt() | 1;

    private @Nullable StateNode[] slots = new StateNode[16];
    /** The complement of the id in each slot, so that a free one is 0. */
    private int[] keys = new int[slots.length];

    private int size;

    @Nullable
    StateNode get(int id) {
        return slots[slotOf(id)];
    }

    /** Takes a node whose id is not here. */
    void put(StateNode node) {
        place(node);
        if (++size > slots.length / 2) {
            @Nullable StateNode[] full = slots;
            slots = new StateNode[full.length * 2];
            keys = new int[slots.length];
            for (StateNode kept : full) {
                if (kept != null) {
                    place(kept);
                }
            }
        }
    }

    void remove(StateNode node) {
        int slot = slotOf(node.id);

        free(slot);
        size--;
        // The nodes after the gap may have stepped over it, so each is placed again.
        for (slot = next(slot); slots[slot] != null; slot = next(slot)) {
            StateNode moved = requireNonNull(slots[slot]);
            free(slot);
            place(moved);
        }
    }

    private void place(StateNode node) {
        int slot = slotOf(node.id);
        slots[slot] = node;
        keys[slot] = ~node.id;
    }

    private void free(int slot) {
        slots[slot] = null;
        keys[slot] = 0;
    }

    private int slotOf(int id) {
        int mixed = id * MULTIPLIER;
        int slot = ((mixed ^ (mixed >>> 15)) * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
        while (keys[slot] != 0 && keys[slot] != ~id) {
            slot = next(slot);
        }
        return slot;
    }

    private int next(int slot) {
        return (slot + 1) & (slots.length - 1);
    }
}
