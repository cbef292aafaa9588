package plaza.engine.internal.wire;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Puts one connection's split messages back together, in memory that grows only as their parts come. */
public final class Reassembly {
    /** Messages in progress at once. A newer one takes the place of the one this many before it. */
    private static final int SLOTS = 4;

    private static final int PART_BYTES = Datagrams.PART_PAYLOAD_BYTES;

    /** Parts are stored as they come and put in order at the end, so that a claim to many reserves nothing. */
    private static final class Slot {
        int number = -1;
        int count;
        int stored;
        int length;
        byte[] bytes = {};
        int[] indexes = {};
        final BitSet received = new BitSet();

        void store(int index, byte[] datagram, int offset, int size) {
            if (stored == indexes.length) {
                indexes = Arrays.copyOf(indexes, Math.min(count, 2 * stored + 2));
                bytes = Arrays.copyOf(bytes, indexes.length * PART_BYTES);
            }
            System.arraycopy(datagram, offset, bytes, stored * PART_BYTES, size);
            indexes[stored++] = index;
            received.set(index);
            length += size;
        }

        void sort() {
            for (int place = 0; place < count; place++) {
                for (int home = indexes[place]; home != place; home = indexes[place]) {
                    swap(place, home);
                }
            }
        }

        private void swap(int one, int other) {
            int index = indexes[one];
            indexes[one] = indexes[other];
            indexes[other] = index;
            for (int i = 0; i < PART_BYTES; i++) {
                byte held = bytes[one * PART_BYTES + i];
                bytes[one * PART_BYTES + i] = bytes[other * PART_BYTES + i];
                bytes[other * PART_BYTES + i] = held;
            }
        }
    }

    private final @Nullable Slot[] slots = new Slot[SLOTS];

    /** Takes a WHOLE or PART datagram, and passes on the message if it is now complete. */
    public void accept(byte[] datagram, int offset, int length, int maxMessageBytes, ByteSink out) {
        if (datagram[offset] == Datagrams.WHOLE) {
            out.accept(datagram, offset + Datagrams.HEADER_BYTES, length - Datagrams.HEADER_BYTES);
            return;
        }
        int size = length - Datagrams.PART_HEADER_BYTES;
        if (size <= 0) {
            throw new WireException("a datagram is cut short");
        }
        int number = LittleEndian.getInt(datagram, offset + Datagrams.HEADER_BYTES) & 0xFFFF;
        int indexAndCount = LittleEndian.getInt(datagram, offset + Datagrams.HEADER_BYTES + 2);
        int index = indexAndCount & 0xFFFF;
        int count = indexAndCount >>> 16;
        boolean isLast = index == count - 1;
        if (index >= count || size > PART_BYTES || (!isLast && size != PART_BYTES)) {
            throw new WireException("a datagram is not a part of any message");
        }
        if ((count - 1) * PART_BYTES >= maxMessageBytes) {
            throw new WireException(Close.TOO_LARGE, "a message is longer than " + maxMessageBytes + " bytes");
        }
        Slot slot = slotFor(number, count);
        if (slot.received.get(index)) {
            return;
        }
        slot.store(index, datagram, offset + Datagrams.PART_HEADER_BYTES, size);
        if (slot.stored == count) {
            slot.sort();
            out.accept(slot.bytes, 0, slot.length);
        }
    }

    private Slot slotFor(int number, int count) {
        Slot slot = slots[number % SLOTS];
        if (slot == null) {
            slot = new Slot();
            slots[number % SLOTS] = slot;
        }
        if (slot.number != number || slot.count != count) {
            slot.number = number;
            slot.count = count;
            slot.stored = 0;
            slot.length = 0;
            slot.received.clear();
        }
        return slot;
    }
}
