package plaza.engine.internal.support.collections;

/** A growable queue of longs that can be read at any place. */
public final class LongRing {
    private long[] items = new long[8];
    private int head;
    private int size;

    public void add(long item) {
        if (size == items.length) {
            long[] larger = new long[size * 2];
            for (int i = 0; i < size; i++) {
                larger[i] = get(i);
            }
            items = larger;
            head = 0;
        }
        items[(head + size++) & (items.length - 1)] = item;
    }

    /** The item at this distance from the oldest. */
    public long get(int index) {
        return items[(head + index) & (items.length - 1)];
    }

    public long removeFirst() {
        long first = items[head];
        dropFirst(1);
        return first;
    }

    public void dropFirst(int count) {
        head = (head + count) & (items.length - 1);
        size -= count;
    }

    public int size() {
        return size;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        head = 0;
        size = 0;
    }
}
