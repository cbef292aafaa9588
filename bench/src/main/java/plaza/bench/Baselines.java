package plaza.bench;

import plaza.engine.options.EngineOptions;
import plaza.engine.rules.DeltaBaseline;
import plaza.engine.rules.Keys;
import plaza.engine.rules.Plan;

/** A thousand baselines, half on streams and half on datagrams. In each frame one key enters and the oldest leaves. */
final class Baselines {
    static final int SESSIONS = 1000;

    private static final int FRAMES_PER_ACK = 5;
    private static final int INDEXES = 20_000;

    private final DeltaBaseline[] baselines = new DeltaBaseline[SESSIONS];
    private final Plan plan = new Plan();
    private final int viewKeys;
    private long sequence;

    Baselines(int viewKeys) {
        this.viewKeys = viewKeys;
        EngineOptions options = EngineOptions.defaults();
        for (int i = 0; i < SESSIONS; i++) {
            baselines[i] = new DeltaBaseline(
                    options.get(EngineOptions.RECOVERY), options.get(EngineOptions.BASELINE_HISTORY), i % 2 == 0);
            baselines[i].rebuild();
            for (int key = 0; key < viewKeys; key++) {
                baselines[i].enter(keyAt(key));
            }
            baselines[i].sent(0, 0, false);
            baselines[i].ack(0, -1, baselines[i].digest());
        }
    }

    /** Plans and sends a frame on each. */
    void frame() {
        long leaving = keyAt(sequence);
        long entering = keyAt(sequence + viewKeys);
        sequence++;
        for (int i = 0; i < SESSIONS; i++) {
            DeltaBaseline baseline = baselines[i];
            baseline.leave(leaving);
            baseline.enter(entering);
            baseline.plan(plan);
            if (baseline.rebuildCause() != null || plan.enteredCount() == 0 || plan.leftCount() == 0) {
                throw new IllegalStateException("A baseline did not plan a difference.");
            }
            baseline.sent(sequence, sequence, false);
            if ((sequence + i) % FRAMES_PER_ACK == 0) {
                baseline.ack(sequence, -1, baseline.digest());
            }
        }
    }

    private static long keyAt(long place) {
        return Keys.of((int) (place % INDEXES), 0);
    }
}
