package plaza.engine.internal.support.collections;

import java.util.Arrays;

/** A set of non-negative longs for one short job at a time. Emptying it costs nothing when it is empty already. */
public final class ScratchSet {
    private static final long FREE = -1;

    private long[] table = {};
    private int mask;
    private int size;

    /** Empties the set and makes room for this many items, which is the most that may then be added. */
    public void reset(int capacity) {
        int slots = Integer.highestOneBit(Math.max(4, capacity) * 4 - 1);
        if (table.length < slots) {
            table = new long[slots];
            Arrays.fill(table, FREE);
        } else if (size > 0) {
            Arrays.fill(table, 0, mask + 1, FREE);
        }
        mask = slots - 1;
        size = 0;
    }

    /** Adds an item and says whether it is new. */
    public boolean add(long item) {
        int slot = slotOf(item);
        if (table[slot] == item) {
            return false;
        }
        table[slot] = item;
        size++;
        return true;
    }

    public boolean contains(long item) {
        return size > 0 && table[slotOf(item)] == item;
    }

    private int slotOf(long item) {
        int slot = (int) ((item * 0x9E3779B97F4A7C15L) >>> 33) & mask;
        while (table[slot] != FREE && table[slot] != item) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
