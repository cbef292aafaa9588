package plaza.loadgen.oracle;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.Cursor;
import plaza.engine.client.DropReason;
import plaza.engine.client.Frame;
import plaza.engine.client.Mirror;
import plaza.engine.internal.wire.Close;
import plaza.loadgen.oracle.Viewer.View;

/** Holds one client's mirror to the oracle's view, after every frame. */
final class MirrorCheck implements ClientListener {
    /** Every frame's values are compared by a 64-bit hash, and one in this many are also read back field by field. */
    private static final int READ_BACK_EVERY = 32;

    private static final long NEVER = -1;

    long frames;
    long entities;
    /** The frames that owed nothing, after which the mirror had every key and value right. */
    long exactFrames;

    long lastExactTick = NEVER;

    /** The frames that withheld distant entities, after which the near ones were right. */
    long tieredFrames;

    /** The frames after which the mirror had just what a limit leaves of its view. */
    long cutFrames;

    boolean wasRefused;

    private final Oracle oracle;
    private final int id;
    private final Supplier<Client> client;
    /** The server forgets what a parked or absent client saw, so what was not near since this tick need not be in view. */
    private long viewBeganByTick;
    /** The last tick of this epoch on which the mirror held all that the oracle sees. */
    private long wholeTick = NEVER;

    /** The keys that the listener has heard enter and not leave. */
    private final Set<Long> entered = new HashSet<>();

    private long epoch;
    private long lastSequence;
    private long lastTick;

    /** The last ticks on which those tiers may have been sent. */
    private long middleSentTick;

    private long farSentTick;
    private String lastClose = "none";
    private boolean hasSpoiltKeys;
    private boolean hasSpoiltValues;

    MirrorCheck(Oracle oracle, int id, Supplier<Client> client) {
        this.oracle = oracle;
        this.id = id;
        this.client = client;
    }

    /** The mirror has been made wrong on purpose, which excuses one divergence. */
    void onSpoilt(boolean inValues) {
        hasSpoiltKeys |= !inValues;
        hasSpoiltValues |= inValues;
    }

    @Override
    public void onWelcome(long sessionId, boolean isResumed, long nowNanos) {
        // Each connection numbers its epochs afresh, and its first frame may be lost.
        epoch = NEVER;
        startAfresh();
    }

    @Override
    public void onMirrorDropped(DropReason reason, long atNanos) {
        startAfresh();
    }

    @Override
    public void onEntityEnter(long key) {
        if (!entered.add(key)) {
            throw new AssertionError("Client " + id + " heard key " + key + " enter twice");
        }
    }

    @Override
    public void onEntityLeave(long key) {
        if (!entered.remove(key)) {
            throw new AssertionError("Client " + id + " heard key " + key + " leave without having entered");
        }
    }

    @Override
    public void onDivergence(Frame frame) {
        noteLoss(frame);
        if (frame.fullCause() != null || !(hasSpoiltKeys || hasSpoiltValues)) {
            throw failure(frame, "the mirror diverged, though nothing had spoilt it");
        }
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        if (frame.fullCause() != null || frame.epoch() != epoch) {
            startAfresh();
            epoch = frame.epoch();
            viewBeganByTick = frame.tick();
        }
        noteLoss(frame);
        if (frame.unknownUpdates() > 0) {
            throw failure(frame, "an update was for an entity that the mirror lacks");
        }
        // It has passed the digests, so a repeated record has mended it or else the checks below fail.
        hasSpoiltKeys = false;
        hasSpoiltValues &= !frame.checksValues();

        View view = viewer().viewAt(frame.tick());
        if (view == null) {
            throw failure(frame, "the session had no view then, or the oracle has forgotten it");
        }
        if (frame.sequence() != lastSequence + 1) {
            middleSentTick = frame.tick() - 1;
            farSentTick = frame.tick() - 1;
        }
        lastSequence = frame.sequence();
        noteCuts(frame.tick());
        compare(frame, view, client.get().mirror());
        farSentTick = frame.defersFarUpdates() ? farSentTick : frame.tick();
        checkEnters(frame, client.get().mirror());
        frames++;
    }

    @Override
    public void onClosed(int code, String reason, long nowNanos) {

        wasRefused |= code == Close.REFUSED;
        lastClose = code + ", " + reason;
    }

    @Override
    public String toString() {
        return "client %d, now %s, last exact at tick %d (last close: %s)"
                .formatted(id, client.get().state(), lastExactTick, lastClose);
    }

    /** Under {@code Recovery=naive} a frame that was not applied may leave anything wrong, until a digest shows otherwise. */
    private void noteLoss(Frame frame) {
        if (oracle.isNaive && frame.fullCause() == null && frame.sequence() != lastSequence + 1) {
            hasSpoiltKeys = true;
            hasSpoiltValues = true;
        }
    }

    /** What a limit has cut from the view must come near again before it has to return. */
    private void noteCuts(long tick) {
        for (long past = Math.max(lastTick + 1, viewBeganByTick); oracle.limits.mayCut() && past <= tick; past++) {
            View view = viewer().viewAt(past);
            if (view != null && oracle.limits.cuts(view)) {
                viewBeganByTick = past + 1;
                wholeTick = NEVER;
            }
        }
        lastTick = tick;
    }

    private void compare(Frame frame, View view, Mirror mirror) {
        boolean isCut = oracle.limits.cuts(view);
        int held = 0;
        int missing = 0;
        long hashes = 0;
        Viewer viewer = viewer();
        for (int i = 0; i < view.entities().length; i++) {
            Entity entity = view.entities()[i];
            if (mirror.contains(entity.key)) {
                held++;
                hashes += entity.hash(viewer);
            } else if (!isCut) {
                if (view.firstTicks()[i] <= wholeTick) {
                    throw failure(frame, entity + " left the mirror, and has not left the view");
                }
                if (view.lastNearTicks()[i] >= viewBeganByTick && ++missing > frame.entersOwed()) {
                    throw failure(frame, entity + " is in view and not in the mirror, and too few enters are owed");
                }
            }
        }
        entities += view.entities().length;
        if (frame.owesRecords() || hasSpoiltValues || !frame.defersFarUpdates()) {
            middleSentTick = frame.tick();
        }
        if (frame.owesRecords()) {
            return;
        }
        if (held != mirror.size()) {
            throw failure(frame, (mirror.size() - held) + " keys are in the mirror and not in view");
        }
        if (held + frame.entersOwed() > view.entities().length) {
            throw failure(frame, "more enters are owed than there are entities in view to enter");
        }
        checkCut(frame, view, mirror);
        wholeTick = held == view.entities().length ? frame.tick() : wholeTick;
        if (!hasSpoiltValues && frame.defersFarUpdates()) {
            compareTiers(frame, view, mirror);
        } else if (!hasSpoiltValues) {
            compareValues(frame, view, mirror, hashes);
            if (frame.entersOwed() == 0) {
                exactFrames++;
                lastExactTick = frame.tick();
            }
        }
    }

    private void checkCut(Frame frame, View view, Mirror mirror) {
        if (oracle.limits.cuts(view) && frame.entersOwed() == 0) {
            oracle.limits.faultOf(view, mirror).ifPresent(fault -> {
                throw failure(frame, fault);
            });
            cutFrames++;
        }
    }

    private void compareTiers(Frame frame, View view, Mirror mirror) {
        if (frame.checksValues() || frame.tick() - farSentTick >= 4) {
            throw failure(frame, "the far entities were due");
        }
        boolean isMiddleRight = true;
        for (int i = 0; i < view.entities().length; i++) {
            Entity entity = view.entities()[i];
            if (view.tiers()[i] != Viewer.Tier.FAR
                    && mirror.contains(entity.key)
                    && !entity.readsRightIn(mirror, viewer())) {
                if (view.tiers()[i] == Viewer.Tier.NEAR || frame.tick() - middleSentTick >= 2) {
                    throw failure(frame, "the mirror should hold " + entity + ", whose tier was due");
                }
                isMiddleRight = false;
            }
        }
        middleSentTick = isMiddleRight ? frame.tick() : middleSentTick;
        tieredFrames++;
    }

    private void compareValues(Frame frame, View view, Mirror mirror, long hashes) {
        boolean agrees = mirror.valueDigest() == hashes;
        if (!agrees || frames % READ_BACK_EVERY == 0) {
            for (Entity entity : view.entities()) {
                if (mirror.contains(entity.key) && !entity.readsRightIn(mirror, viewer())) {
                    throw failure(frame, "the mirror should hold " + entity);
                }
            }
        }
        if (!agrees) {
            throw failure(frame, "the mirror's digest is not that of its values");
        }
    }

    private void checkEnters(Frame frame, Mirror mirror) {
        int found = mirror.size();
        if (frames % READ_BACK_EVERY == 0) {
            found = 0;
            for (Cursor cursor = mirror.cursor(); cursor.next(); ) {
                found += entered.contains(cursor.key()) ? 1 : 0;
            }
        }
        if (found != mirror.size() || entered.size() != mirror.size()) {
            throw failure(frame, "the enters and leaves that were told do not add up to the mirror");
        }
    }

    private Viewer viewer() {
        return oracle.viewerOf(client.get().avatar());
    }

    private void startAfresh() {
        wholeTick = NEVER;
        hasSpoiltKeys = false;
        hasSpoiltValues = false;
    }

    private AssertionError failure(Frame frame, String what) {
        return new AssertionError("Client " + id + " at tick " + frame.tick() + ": " + what);
    }
}
