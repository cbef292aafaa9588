package plaza.loadgen.oracle;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.LongSupplier;
import plaza.engine.client.ClientListener;
import plaza.engine.client.DropReason;
import plaza.engine.client.Frame;

/** Holds one client to playing its frames once each, in order, and neither early nor late. */
final class PlayoutCheck implements ClientListener {
    private static final long DELAY_NANOS = 2 * Trial.TICK_NANOS;
    /** A client remembers its fastest arrival for at least this long. */
    private static final long MEMORY_NANOS = 5_000_000_000L;

    private record Arrival(long atNanos, long transitNanos) {}

    private final int id;
    private final LongSupplier clockNanos;
    private final BitSet arrived = new BitSet();
    /** The recent arrivals that no later one has beaten, fastest first. */
    private final Deque<Arrival> fastest = new ArrayDeque<>();

    private long fastestEverNanos;
    private int lastSequence;
    /** When a frame last came or was played, or the client woke: all that can make a frame due at once. */
    private long lastEventNanos;

    private boolean isDropped;
    private boolean isRestarting;
    private boolean isPaused;

    PlayoutCheck(int id, LongSupplier clockNanos) {
        this.id = id;
        this.clockNanos = clockNanos;
    }

    void setPaused(boolean pauses) {
        isPaused = pauses;
        lastEventNanos = clockNanos.getAsLong();
    }

    @Override
    public void onWelcome(long sessionId, boolean isResumed, long nowNanos) {
        arrived.clear();
        fastest.clear();
        fastestEverNanos = Long.MAX_VALUE;
        lastSequence = -1;
        isDropped = true;
    }

    @Override
    public void onFrameArrived(Frame frame) {
        require(!arrived.get((int) frame.sequence()), frame, "was taken twice");
        arrived.set((int) frame.sequence());
        lastEventNanos = frame.arrivedNanos();
        isRestarting = false;

        long transitNanos = frame.arrivedNanos() - frame.scheduledNanos();
        fastestEverNanos = Math.min(fastestEverNanos, transitNanos);
        while (!fastest.isEmpty() && fastest.getLast().transitNanos() >= transitNanos) {
            fastest.removeLast();
        }
        fastest.add(new Arrival(frame.arrivedNanos(), transitNanos));
        while (fastest.getFirst().atNanos() <= frame.arrivedNanos() - MEMORY_NANOS) {
            fastest.removeFirst();
        }
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        require(!isPaused, frame, "was played during a pause");
        require(frame.sequence() > lastSequence, frame, "was played after a later one");
        require(isDropped || arrived.nextSetBit(lastSequence + 1) == frame.sequence(), frame, "overtook one that waited");
        require(atNanos == clockNanos.getAsLong(), frame, "was not played at the time that it is said to have been");
        long instantNanos = frame.scheduledNanos() + DELAY_NANOS;
        require(isRestarting || atNanos >= instantNanos + fastestEverNanos, frame, "was played early");
        require(
                atNanos == lastEventNanos
                        || fastest.isEmpty()
                        || atNanos <= instantNanos + fastest.getFirst().transitNanos(),
                frame,
                "was played late");
        lastSequence = (int) frame.sequence();
        lastEventNanos = atNanos;
        isDropped = false;
        isRestarting = false;
    }

    @Override
    public void onRestart() {
        isRestarting = true;
        fastest.clear();
    }

    @Override
    public void onDivergence(Frame frame) {
        fastest.clear();
    }

    @Override
    public void onMirrorDropped(DropReason reason, long atNanos) {
        isDropped = true;
    }

    private void require(boolean holds, Frame frame, String otherwise) {
        if (!holds) {
            throw new AssertionError(
                    "Client " + id + " at tick " + frame.tick() + ": frame " + frame.sequence() + " " + otherwise);
        }
    }
}
