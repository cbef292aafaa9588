package plaza.engine.client;

import java.util.ArrayDeque;
import java.util.Deque;
import plaza.engine.catalog.Catalog;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.WireException;

/** A session's reliable commands, from their sending until the server says that it has applied them. */
final class ReliableCommands {
    /** Two seconds' worth at the usual limit on a session's commands. */
    private static final int MOST_WAITING = 256;
    /** With a tick, the wait for an answer. Sending again too soon costs only the bytes. */
    private static final long PATIENCE_NANOS = 100_000_000;

    private static final int MAX_LENGTH_BYTES = 3;

    private final Deque<byte[]> waiting = new ArrayDeque<>();
    private final long patienceNanos;
    private final int messageBytes;
    private long lastApplied;
    /** How many of those that wait, from the oldest, have been sent since the last time that the oldest was. */
    private int sentCount;

    private long resendNanos = Long.MAX_VALUE;

    ReliableCommands(Catalog catalog) {
        patienceNanos = PATIENCE_NANOS + catalog.schema().tickPeriodNanos();
        messageBytes = catalog.clientMessageBytes();
    }

    boolean isFull() {
        return waiting.size() == MOST_WAITING;
    }

    long nextId() {
        return lastApplied + waiting.size() + 1;
    }

    /** When the oldest should be sent, again or for the first time. */
    long resendNanos() {
        return resendNanos;
    }

    void add(byte[] command, long nowNanos) {
        resendNanos = waiting.isEmpty() ? nowNanos : resendNanos;
        waiting.add(command);
    }

    /** Whether every one but the newest has been sent. */
    boolean isOnlyNewestUnsent() {
        return sentCount > 0 && sentCount == waiting.size() - 1;
    }

    void writeNewest(ByteWriter out) {
        out.blob(waiting.getLast());
        sentCount++;
    }

    /** Ends a message with as many as it has room for, from the oldest. */
    void writeFromOldest(ByteWriter out, long nowNanos) {
        sentCount = 0;
        for (byte[] command : waiting) {
            if (sentCount > 0 && out.length() + MAX_LENGTH_BYTES + command.length > messageBytes) {
                break;
            }
            out.blob(command);
            sentCount++;
        }
        resendNanos = nowNanos + patienceNanos;
    }

    /** Takes in the server's word, and says whether it is news. */
    boolean confirm(long id, long nowNanos) {
        if (id >= nextId()) {
            throw new WireException(Close.PROTOCOL_ERROR, "the server has applied a command that was never sent");
        }
        if (id <= lastApplied) {
            return false;
        }
        for (; lastApplied < id; lastApplied++) {
            waiting.remove();
            sentCount = Math.max(0, sentCount - 1);
        }
        resendNanos = waiting.isEmpty() ? Long.MAX_VALUE : nowNanos + (sentCount == 0 ? 0 : patienceNanos);
        return true;
    }

    /** Starts again from the oldest, for a new connection. */
    void rewind(long nowNanos) {
        sentCount = 0;
        resendNanos = waiting.isEmpty() ? Long.MAX_VALUE : nowNanos;
    }
}
