package plaza.engine.internal.support.collections;

import java.util.Arrays;

/** Yields the smallest of a batch of longs first, and pays for ordering only those that are taken. */
public final class LongHeap {
    private long[] items = new long[64];
    private int size;
    private boolean isOrdered;

    public void add(long item) {
        if (size == items.length) {
            items = Arrays.copyOf(items, size * 2);
        }
        items[size++] = item;
        isOrdered = false;
    }

    public long removeSmallest() {
        if (!isOrdered) {
            for (int i = size / 2 - 1; i >= 0; i--) {
                sink(i, items[i]);
            }
            isOrdered = true;
        }
        long smallest = items[0];
        size--;
        sink(0, items[size]);
        return smallest;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    public void clear() {
        size = 0;
    }

    private void sink(int from, long item) {
        int at = from;
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            if (child + 1 < size && items[child + 1] < items[child]) {
                child++;
            }
            if (item <= items[child]) {
                break;
            }
            items[at] = items[child];
            at = child;
        }
        items[at] = item;
    }
}
