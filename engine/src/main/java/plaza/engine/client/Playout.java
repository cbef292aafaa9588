package plaza.engine.client;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.HeapShare;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.rules.AckWindow;
import plaza.engine.rules.PlayoutBuffer;
import plaza.engine.rules.SetDigest;

/**
 * One connection's frames, from their arrival to the mirror, and its events, from theirs to the listener.
 *
 * <p>The instant being drawn trails the fastest recent arrival by the playout delay. Each frame counts as applied at
 * its own instant, however late the driver polls, so what a client does depends only on its arrivals and pauses.
 */
final class Playout {
    /** A longer backlog takes more time to play than a rebuild does. */
    private static final int MOST_FRAMES_ON_WAKING = 128;

    private static final long TRANSIT_WINDOW_NANOS = 5_000_000_000L;
    private static final int MOST_SPARE_FRAMES = 4;

    final RecordFormat format;
    final Mirror mirror;
    /** Null if the catalog has none. */
    final @Nullable EventBuffer events;

    /** The frames that have been dealt with, which is what an ack reports. */
    final AckWindow window = new AckWindow();
    /** Whether the server should hear now, without waiting for a ping. */
    boolean wantsAck;

    long avatar;

    private final ClientListener listener;
    private final boolean acksEveryFrame;
    private final long delayNanos;
    private final long lostAheadNanos;
    /** So many of the largest frames that the catalog allows can wait without their sizes being added up. */
    private final long framesThatAlwaysFit;

    private final PlayoutBuffer<Frame> buffer;
    private final Deque<Frame> spare = new ArrayDeque<>(MOST_SPARE_FRAMES);
    /** Arrival minus stamp, which takes in both the clocks' offset and the trip. */
    private final RecentMinimum transit = new RecentMinimum(TRANSIT_WINDOW_NANOS);

    private boolean isDropped = true;
    private long lastAppliedNanos = Long.MIN_VALUE;

    /** A listener may call the client, which must not then play further frames from inside this one. */
    private boolean isPlaying;

    private boolean isPaused;
    private long pausedInstant;
    /** Whether the backlog of this pause is past saving, in which case only its newest frame is kept. */
    private boolean isBacklogLost;

    Playout(
            Welcome welcome,
            @Nullable EventBuffer events,
            ClientSettings settings,
            boolean isReliable,
            ClientListener listener) {
        format = welcome.format();
        avatar = welcome.avatar();
        this.events = events;
        this.listener = listener;
        acksEveryFrame = !isReliable;
        mirror = new Mirror(format);
        delayNanos = settings.playoutDelayNanos(format.catalog().schema());
        lostAheadNanos = settings.lostAheadNanos();
        framesThatAlwaysFit = HeapShare.BYTES / format.catalog().frameBytes();
        buffer = new PlayoutBuffer<>(settings.maxQueued(), lostAheadNanos, Frame::sequence, Frame::scheduledNanos);
    }

    Frame emptyFrame() {
        Frame frame = spare.poll();
        return frame != null ? frame : new Frame();
    }

    void recycle(Frame frame) {
        if (spare.size() < MOST_SPARE_FRAMES) {
            spare.push(frame);
        }
    }

    void push(Frame frame, long nowNanos) {
        requireRoomFor(frame);
        if (events != null && frame.header.notices.hasEvents()) {
            events.takeFrom(frame);
        }
        if (isPaused) {
            addToBacklog(frame);
            return;
        }
        PlayoutBuffer.Push result = buffer.push(frame, instantAt(nowNanos));
        transit.add(nowNanos - frame.scheduledNanos(), nowNanos);
        if (result.lostTimeline()) {
            restart(
                    result == PlayoutBuffer.Push.OVERFLOW ? DropReason.QUEUE_OVERFLOW : DropReason.TOO_FAR_AHEAD,
                    nowNanos);
        } else if (result == PlayoutBuffer.Push.UNDERRUN) {
            listener.onUnderrun();
        }
        // A new fastest arrival moves the instant on, and what that makes due is due now and not earlier.
        lastAppliedNanos = nowNanos;
        playDue(nowNanos);
    }

    /** The frame that will be played next, if it has come. */
    @Nullable
    Frame nextFrame() {
        return buffer.size() == 0 ? null : buffer.peek(0);
    }

    /** When the instant of the next frame or event comes. */
    long nextDueNanos() {
        if (isPaused) {
            return Long.MAX_VALUE;
        }
        boolean hasEvent = events != null && !events.isEmpty() && !transit.isEmpty();
        return hasEvent
                ? Math.min(frameDueNanos(), dueNanos(requireNonNull(events).firstScheduledNanos()))
                : frameDueNanos();
    }

    void playDue(long nowNanos) {
        for (long due = nextDueNanos(); due <= nowNanos && !isPlaying; due = nextDueNanos()) {
            lastAppliedNanos = Math.max(lastAppliedNanos, due);
            if (events == null || due == frameDueNanos()) {
                playFirst(lastAppliedNanos);
            } else {
                playEvent(events, lastAppliedNanos);
            }
        }
    }

    /** Plays every event that has come, since no more will on this connection. */
    void flushEvents(long atNanos) {
        while (events != null && !events.isEmpty()) {
            playEvent(events, atNanos);
        }
    }

    void pause(long nowNanos) {
        isPaused = true;
        pausedInstant = instantAt(nowNanos);
    }

    void wake(long nowNanos) {
        isPaused = false;
        lastAppliedNanos = nowNanos;
        if (isBacklogLost) {
            isBacklogLost = false;
            restart(DropReason.BACKLOG_ON_WAKING, nowNanos);
        }
        playDue(nowNanos);
    }

    /** Whether the mirror holds a view, as far as the client knows. */
    boolean isInSync() {
        return !isDropped;
    }

    void drop(DropReason reason, long atNanos) {
        boolean wasInSync = !isDropped;
        isDropped = true;
        emptyMirror();
        if (wasInSync) {
            listener.onMirrorDropped(reason, atNanos);
        }
    }

    void emptyMirror() {
        mirror.clear();
        mirror.changes.tell(mirror, listener);
    }

    /** Forgets the frames that wait, since their connection has ended. */
    void abandon() {
        buffer.clear();
        isBacklogLost = false;
    }

    private long frameDueNanos() {
        return buffer.size() == 0 ? Long.MAX_VALUE : dueNanos(buffer.peek(0).scheduledNanos());
    }

    private long dueNanos(long scheduledNanos) {
        return scheduledNanos + transit.get() + delayNanos;
    }

    private void playEvent(EventBuffer from, long atNanos) {
        isPlaying = true;
        try {
            from.playFirst(atNanos);
        } finally {
            isPlaying = false;
        }
    }

    private void requireRoomFor(Frame frame) {
        if (buffer.size() >= framesThatAlwaysFit) {
            long bytes = frame.bytes.length;
            for (int place = 0; place < buffer.size(); place++) {
                bytes += buffer.peek(place).bytes.length;
            }
            HeapShare.require(bytes, "the frames that wait");
        }
    }

    private void addToBacklog(Frame frame) {
        transit.add(frame.arrivedNanos - frame.scheduledNanos(), frame.arrivedNanos);
        if (pausedInstant == PlayoutBuffer.NO_INSTANT) {
            pausedInstant = instantAt(frame.arrivedNanos);
        }
        isBacklogLost |= buffer.push(frame, PlayoutBuffer.NO_INSTANT).lostTimeline()
                || buffer.size() > MOST_FRAMES_ON_WAKING
                || frame.scheduledNanos() - pausedInstant >= lostAheadNanos;
        if (isBacklogLost) {
            buffer.loseTimeline();
        }
    }

    /** Starts again from the one frame that is left. It plays at once, so that the ack which follows can name it. */
    private void restart(DropReason reason, long nowNanos) {
        anchorOn(buffer.peek(0));
        isPlaying = true;
        try {
            listener.onRestart();
            drop(reason, nowNanos);
        } finally {
            isPlaying = false;
        }
        playFirst(nowNanos);
        wantsAck = true;
    }

    private void playFirst(long atNanos) {
        Frame frame = requireNonNull(buffer.popDue(Long.MAX_VALUE));
        boolean isNewest = frame.sequence() > window.newest();
        window.observe(frame.sequence());
        wantsAck |= acksEveryFrame;
        if (isNewest && frame.header.notices.hasStatus) {
            avatar = frame.header.notices.avatar;
        }
        isPlaying = true;
        try {
            if (isNewest && frame.isParked()) {
                drop(DropReason.PARKED, atNanos);
                wantsAck = true;
            } else if (isNewest && (!isDropped || frame.header.isFull() || frame.header.keyDigest == SetDigest.EMPTY)) {
                apply(frame, atNanos);
            }
        } finally {
            isPlaying = false;
        }
        recycle(frame);
    }

    private void apply(Frame frame, long atNanos) {
        if (frame.header.isFull()) {
            mirror.clear();
        }
        isDropped = false;
        RecordDecoder.apply(frame, format, mirror);
        mirror.changes.tell(mirror, listener);
        if (mirror.keyDigest() != frame.header.keyDigest) {
            diverge(frame, DropReason.KEY_DIGEST, atNanos);
        } else if (frame.checksValues() && mirror.valueDigest() != frame.header.valueDigest) {
            diverge(frame, DropReason.VALUE_DIGEST, atNanos);
        } else {
            listener.onFrameApplied(frame, atNanos);
        }
    }

    private void diverge(Frame frame, DropReason reason, long atNanos) {
        listener.onDivergence(frame);
        drop(reason, atNanos);
        anchorOn(frame);
        wantsAck = true;
    }

    private void anchorOn(Frame frame) {
        transit.clear();
        transit.add(frame.arrivedNanos - frame.scheduledNanos(), frame.arrivedNanos);
    }

    long instantAt(long nowNanos) {
        return transit.isEmpty() ? PlayoutBuffer.NO_INSTANT : nowNanos - transit.get() - delayNanos;
    }
}
