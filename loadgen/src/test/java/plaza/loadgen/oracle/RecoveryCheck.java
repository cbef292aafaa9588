package plaza.loadgen.oracle;

import java.util.function.Supplier;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.Frame;
import plaza.engine.options.EngineOptions;
import plaza.engine.rules.FullCause;
import plaza.engine.rules.Recovery;

/** Holds the server to rebuilding one client's view only for a reason, to its budgets of enters and bytes, and to sending digests. */
final class RecoveryCheck implements ClientListener {
    private static final int TICKS_A_SECOND = 20;

    private final int id;
    private final boolean trustsDelivery;
    private final boolean isNaive;
    private final int wire;
    private final long mostFrameBytes;
    private final Supplier<Client> client;
    private final int history;
    private final int enterBudget;
    /** Each thing that makes a mirror differ from what was sent is worth one rebuild for drift. */
    private int driftsExcused;

    private long epoch;
    private boolean hasBaseline;
    /** The last frame that is known to have gone before this epoch began. */
    private long beforeEpochSequence;

    private long newestSequence;
    private long valueDigestDueTick;

    RecoveryCheck(int id, Trial trial, Supplier<Client> client) {
        this.id = id;
        this.client = client;
        Recovery recovery = trial.options().get(EngineOptions.RECOVERY);
        isNaive = recovery == Recovery.NAIVE;
        trustsDelivery = isNaive || (trial.transport().isReliable() && recovery == Recovery.PROVEN);
        wire = trial.offerOf(id) == Offer.WIRE_2 && (trial.transport().isReliable() || recovery == Recovery.PROVEN)
                ? 2
                : 1;
        mostFrameBytes = Math.min(
                trial.options().get(EngineOptions.FRAME_BYTES),
                trial.options().get(EngineOptions.FRAME_POOL_BUDGET_BYTES) / 2);
        history = trial.options().get(EngineOptions.BASELINE_HISTORY);
        enterBudget = trial.options().get(EngineOptions.ENTER_BUDGET_PER_FRAME);
    }

    void onSpoilt() {
        driftsExcused++;
    }

    @Override
    public void onWelcome(long sessionId, boolean isResumed, long nowNanos) {
        driftsExcused = 0;
        epoch = 0;
        hasBaseline = false;
        beforeEpochSequence = -1;
        newestSequence = -1;
    }

    @Override
    public void onRestart() {
        driftsExcused++;
    }

    @Override
    public void onFrameArrived(Frame frame) {
        require(
                client.get().wire() == wire,
                frame,
                "the wire is not the newest that the client and the recovery allow");
        require(frame.sizeBytes() <= mostFrameBytes, frame, "a frame is larger than its limit, or than half the pool");
        if (frame.sequence() < newestSequence) {
            return;
        }
        require(frame.epoch() >= epoch, frame, "the epoch went back");
        if (frame.epoch() > epoch) {
            if (frame.fullCause() == FullCause.DRIFT) {
                require(!isNaive, frame, "the naive recovery made a rebuild");
                require(driftsExcused-- > 0, frame, "a mirror that had not drifted was rebuilt");
            } else if (frame.fullCause() == FullCause.STALE) {
                require(
                        !trustsDelivery && frame.sequence() - beforeEpochSequence > history,
                        frame,
                        "a baseline that was not stale was given up");
            }
            epoch = frame.epoch();
            beforeEpochSequence = newestSequence;
        } else {
            require(!hasBaseline || frame.fullCause() == null, frame, "the view began again in the same epoch");
        }
        hasBaseline = frame.fullCause() == null && !frame.isParked();
        checkValueDigestComes(frame);
        newestSequence = frame.sequence();
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        require(frame.enters() <= enterBudget, frame, "a frame had more enters than the budget");
    }

    /** Without it, a value that has drifted would stay wrong. A frame that has not come may have had it. */
    private void checkValueDigestComes(Frame frame) {
        if (frame.checksValues() || frame.sequence() != newestSequence + 1) {
            valueDigestDueTick = frame.tick() + TICKS_A_SECOND;
        }
        require(
                frame.tick() < valueDigestDueTick || frame.owesRecords() || frame.isParked(),
                frame,
                "a second has passed with no digest of values");
    }

    private void require(boolean holds, Frame frame, String otherwise) {
        if (!holds) {
            throw new AssertionError("Client " + id + " at tick " + frame.tick() + ": " + otherwise);
        }
    }
}
