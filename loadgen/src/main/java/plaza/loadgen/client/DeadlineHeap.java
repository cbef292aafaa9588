package plaza.loadgen.client;

import java.util.Arrays;

/** Each client's one deadline, in a heap that can change any of them without allocating. */
final class DeadlineHeap {
    private SyntheticClient[] clients = new SyntheticClient[16];
    private long[] dueNanos = new long[16];
    private int size;

    long firstDueNanos() {
        return size == 0 ? Long.MAX_VALUE : dueNanos[0];
    }

    long dueNanosOf(SyntheticClient client) {
        return dueNanos[client.heapIndex];
    }

    SyntheticClient first() {
        return clients[0];
    }

    void set(SyntheticClient client, long due) {
        if (client.heapIndex < 0) {
            if (size == clients.length) {
                clients = Arrays.copyOf(clients, size * 2);
                dueNanos = Arrays.copyOf(dueNanos, size * 2);
            }
            client.heapIndex = size++;
        } else if (dueNanos[client.heapIndex] == due) {
            return;
        }
        sift(client.heapIndex, client, due);
    }

    /** Puts a client in a vacant slot, or as far above or below it as the order demands. */
    private void sift(int vacant, SyntheticClient client, long due) {
        int at = vacant;
        for (int parent = (at - 1) / 2; at > 0 && dueNanos[parent] > due; parent = (at - 1) / 2) {
            put(at, clients[parent], dueNanos[parent]);
            at = parent;
        }
        for (int child = 2 * at + 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && dueNanos[child + 1] < dueNanos[child] ? 1 : 0;
            if (due <= dueNanos[child]) {
                break;
            }
            put(at, clients[child], dueNanos[child]);
            at = child;
        }
        put(at, client, due);
    }

    void remove(SyntheticClient client) {
        SyntheticClient last = clients[--size];
        long lastDue = dueNanos[size];
        Arrays.fill(clients, size, size + 1, null);
        if (client.heapIndex < size) {
            sift(client.heapIndex, last, lastDue);
        }
        client.heapIndex = -1;
    }

    private void put(int slot, SyntheticClient client, long due) {
        clients[slot] = client;
        dueNanos[slot] = due;
        client.heapIndex = slot;
    }
}
