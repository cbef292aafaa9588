package plaza.loadgen.client;

import java.util.Arrays;

/** Each bot's one deadline, in a heap that can change any of them without allocating. */
final class DeadlineHeap {
    private SyntheticClient[] bots = new SyntheticClient[16];
    private long[] dueNanos = new long[16];
    private int size;

    long firstDueNanos() {
        return size == 0 ? Long.MAX_VALUE : dueNanos[0];
    }

    long dueNanosOf(SyntheticClient bot) {
        return dueNanos[bot.timerSlot];
    }

    SyntheticClient first() {
        return bots[0];
    }

    void set(SyntheticClient bot, long due) {
        if (bot.timerSlot < 0) {
            if (size == bots.length) {
                bots = Arrays.copyOf(bots, size * 2);
                dueNanos = Arrays.copyOf(dueNanos, size * 2);
            }
            bot.timerSlot = size++;
        } else if (dueNanos[bot.timerSlot] == due) {
            return;
        }
        sift(bot.timerSlot, bot, due);
    }

    /** Puts a bot in a vacant slot, or as far above or below it as the order demands. */
    private void sift(int vacant, SyntheticClient bot, long due) {
        int at = vacant;
        for (int parent = (at - 1) / 2; at > 0 && dueNanos[parent] > due; parent = (at - 1) / 2) {
            put(at, bots[parent], dueNanos[parent]);
            at = parent;
        }
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && dueNanos[child + 1] < dueNanos[child] ? 1 : 0;
            if (due <= dueNanos[child]) {
                break;
            }
            put(at, bots[child], dueNanos[child]);
            at = child;
        }
        put(at, bot, due);
    }

    void remove(SyntheticClient bot) {
        SyntheticClient last = bots[--size];
        long lastDue = dueNanos[size];
        Arrays.fill(bots, size, size + 1, null);
        if (bot.timerSlot < size) {
            sift(bot.timerSlot, last, lastDue);
        }
        bot.timerSlot = -1;
    }

    private void put(int slot, SyntheticClient bot, long due) {
        bots[slot] = bot;
        dueNanos[slot] = due;
        bot.timerSlot = slot;
    }
}
