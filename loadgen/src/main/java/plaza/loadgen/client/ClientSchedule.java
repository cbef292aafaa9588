package plaza.loadgen.client;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import plaza.engine.internal.capture.EventKind;
import plaza.loadgen.client.behaviour.Behaviour;
import plaza.loadgen.client.behaviour.ClientControls;
import plaza.loadgen.spec.workload.FaultSchedule;

/** Runs all that one client has planned: its joins and leaves, its cohort's faults, and its behaviour. */
final class ClientSchedule {
    private final ClientControls controls;
    private final JoinSequence join;
    /** When the client joins and leaves, by turns. */
    private final long[] presenceNanos;

    private final List<FaultSchedule> plannedFaults;
    private final Behaviour behaviour;
    private final boolean isReactive;
    private final SplittableRandom random;
    private final List<ScheduledFault> faults = new ArrayList<>(0);
    private int presenceIndex;
    private boolean isJoining;
    private long dueNanos;

    ClientSchedule(
            ClientControls controls,
            JoinSequence join,
            long[] presenceNanos,
            List<FaultSchedule> plannedFaults,
            Behaviour behaviour,
            SplittableRandom random) {
        this.controls = controls;
        this.join = join;
        this.presenceNanos = presenceNanos;
        this.plannedFaults = plannedFaults;
        this.behaviour = behaviour;
        this.random = random;
        isReactive = behaviour.reactsToProtocol();
        updateDue();
    }

    long nextDueNanos() {
        return isReactive ? Math.min(Math.min(dueNanos, join.nextDueNanos()), behaviour.nextDueNanos()) : dueNanos;
    }

    boolean isLoggingIn() {
        return join.isUnderWay();
    }

    void runDue(long nowNanos) {
        if (nowNanos < dueNanos && !isReactive) {
            return;
        }
        for (; presenceDueNanos() <= nowNanos; presenceIndex++) {
            if (presenceIndex % 2 == 0) {
                isJoining = true;
                join.begin(presenceDueNanos(), nowNanos);
            } else {
                leave(EventKind.DEPART, nowNanos);
            }
        }
        for (int i = 0; i < faults.size(); i++) {
            faults.get(i).runDue(nowNanos);
        }
        join.runDue(nowNanos);
        behaviour.runDue(nowNanos);
        if (behaviour.wantsToLeave()) {
            leave(EventKind.DEPART, nowNanos);
        }
        updateDue();
    }

    /** Faults and the behaviour start once the client is admitted, with times that run from its scheduled join. */
    void onOpen(long nowNanos) {
        if (isJoining) {
            isJoining = false;
            long joinNanos = presenceNanos[presenceIndex - 1];
            for (FaultSchedule fault : plannedFaults) {
                faults.add(new ScheduledFault(controls, fault, random.split(), joinNanos, nowNanos));
            }
            behaviour.onJoined(joinNanos, nowNanos);
        }
        behaviour.onOpen(nowNanos);
        updateDue();
    }

    /** Has the client leave until its next scheduled join. */
    void leave(EventKind why, long nowNanos) {
        isJoining = false;
        join.abandon(nowNanos);
        faults.clear();
        behaviour.onLeft(nowNanos);
        controls.leave(why, nowNanos);
    }

    /** Has the client leave for good. */
    void end(long nowNanos) {
        leave(EventKind.DISMISS, nowNanos);
        presenceIndex = presenceNanos.length;
        dueNanos = Long.MAX_VALUE;
    }

    private void updateDue() {
        dueNanos = Math.min(presenceDueNanos(), isReactive ? Long.MAX_VALUE : behaviour.nextDueNanos());
        for (int i = 0; i < faults.size(); i++) {
            dueNanos = Math.min(dueNanos, faults.get(i).nextDueNanos());
        }
    }

    private long presenceDueNanos() {
        return presenceIndex < presenceNanos.length ? presenceNanos[presenceIndex] : Long.MAX_VALUE;
    }
}
