package plaza.engine.wire;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Puts one connection's split messages back together, in bounded memory. */
public final class Reassembly {
    /** Messages in progress at once. A newer one takes the place of the one this many before it. */
    private static final int SLOTS = 4;

    private static final class Slot {
        int number = -1;
        int count;
        int missing;
        int length;
        byte[] bytes = {};
        final BitSet received = new BitSet();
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
        int number = Words.getInt(datagram, offset + Datagrams.HEADER_BYTES) & 0xFFFF;
        int indexAndCount = Words.getInt(datagram, offset + Datagrams.HEADER_BYTES + 2);
        int index = indexAndCount & 0xFFFF;
        int count = indexAndCount >>> 16;
        boolean isLast = index == count - 1;
        if (index >= count
                || size > Datagrams.PART_PAYLOAD_BYTES
                || (!isLast && size != Datagrams.PART_PAYLOAD_BYTES)) {
            throw new WireException("a datagram is not a part of any message");
        }
        if ((count - 1) * Datagrams.PART_PAYLOAD_BYTES >= maxMessageBytes) {
            throw new WireException(Close.TOO_LARGE, "a message is longer than " + maxMessageBytes + " bytes");
        }
        Slot slot = slotFor(number, count);
        if (slot.received.get(index)) {
            return;
        }
        slot.received.set(index);
        System.arraycopy(
                datagram, offset + Datagrams.PART_HEADER_BYTES, slot.bytes, index * Datagrams.PART_PAYLOAD_BYTES, size);
        slot.length += size;
        if (--slot.missing == 0) {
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
            slot.missing = count;
            slot.length = 0;
            slot.received.clear();
            if (slot.bytes.length < count * Datagrams.PART_PAYLOAD_BYTES) {
                slot.bytes = new byte[count * Datagrams.PART_PAYLOAD_BYTES];
            }
        }
        return slot;
    }
}
