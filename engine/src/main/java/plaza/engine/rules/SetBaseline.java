package plaza.engine.rules;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A {@link DeltaBaseline} for a caller that has whole sets of keys and no record of what changed. */
public final class SetBaseline {
    private final DeltaBaseline baseline;
    private final @Nullable FlowControl flow;
    private long[] previous = {};

    /** Makes a baseline for a link that may lose frames, with flow control or without. */
    public SetBaseline(Recovery policy, int history, @Nullable FlowControl flow) {
        this.baseline = new DeltaBaseline(policy, history, false);
        this.flow = flow;
    }

    /** Whether to send a frame now. Without flow control, always. */
    public boolean shouldSend(long now) {
        return flow == null || flow.shouldSend(now);
    }

    /** Plans the frame that leaves the subscriber holding these distinct keys, and counts it as sent. */
    public Plan plan(long[] keys, long sequence) {
        long[] current = keys.clone();
        Arrays.sort(current);
        if (baseline.rebuildCause() != null) {
            baseline.rebuild();
            previous = new long[0];
        }
        missingFrom(current, previous).forEach(baseline::leave);
        missingFrom(previous, current).forEach(baseline::enter);
        previous = current;

        Plan plan = new Plan();
        baseline.plan(plan);
        if (plan.isFull()) {
            plan.reset(AckWindow.NONE, current.length);
            LongStream.of(current).forEach(key -> plan.offer(key, true));
        }
        baseline.sent(sequence, sequence, false);
        return plan;
    }

    /** Takes in an ack. One from a stalled subscriber resets the baseline instead. */
    public void ack(long newest, long mask, long digest, long now) {
        if (flow != null && flow.isStalled(now)) {
            reset(FullCause.RESUME);
        } else {
            baseline.ack(newest, mask, digest);
        }
        if (flow != null) {
            flow.heard(now);
        }
    }

    /** Makes the next plan a rebuild. */
    public void requestFull() {
        baseline.requestFull(FullCause.RESUME);
    }

    /** Starts again for a new subscriber, keeping only the count of rebuilds. */
    public void reset() {
        reset(FullCause.JOIN);
    }

    /** Changes the policy, which is a reset unless it is the same one. */
    public void setPolicy(Recovery policy) {
        if (baseline.setPolicy(policy)) {
            reset(FullCause.RESUME);
        }
    }

    /** The acknowledged frame, or {@link AckWindow#NONE}. */
    public long ackedSequence() {
        return baseline.ackedSequence();
    }

    /** How many remembered frames the last ack's window does not hold. */
    public int unacked() {
        return baseline.unacked();
    }

    /** How many plans have started from nothing, the first included. */
    public long rebuilds() {
        return baseline.epoch();
    }

    private void reset(FullCause cause) {
        baseline.reset(cause);
        if (flow != null) {
            flow.reset();
        }
    }

    private static LongStream missingFrom(long[] sorted, long[] keys) {
        return LongStream.of(keys).filter(key -> Arrays.binarySearch(sorted, key) < 0);
    }
}
