package plaza.loadgen.client;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.rules.SetDigest;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.meter.Meter;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.ClientRecorder;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Workload;

/** One synthetic client. */
final class SyntheticClient implements ClientLink.Receiver {
    final int id;

    final CohortRecorder ledger;
    final Meter meter;
    final Client client;
    /** Its place in the swarm's timers. */
    int timerSlot = -1;

    private final ClientGroup swarm;
    private final Cohort cohort;
    final ClientLink link;
    private final SplittableRandom random;
    /** When it joins and leaves, by turns. */
    private final long[] presenceNanos;

    private int presenceIndex;
    private final List<ScheduledAction> chores = new ArrayList<>(1);
    private boolean needsChores;
    private long scheduleDueNanos;
    private final @Nullable ReplayScript script;
    private final ClientRecorder trace;
    /** The time of the call that it is in, for the trace of what has no time of its own. */
    private long calledNanos;

    SyntheticClient(ClientGroup swarm, int id, Cohort cohort, CohortRecorder ledger, long[] presenceNanos) {
        this.swarm = swarm;
        this.id = id;
        this.cohort = cohort;
        this.ledger = ledger;
        Workload workload = swarm.workload;

        random = new SplittableRandom(SetDigest.mix(SetDigest.mix(workload.seed()) + id));
        script = swarm.witness.script(id);
        trace = swarm.witness.recorder(id);
        this.presenceNanos = script == null ? presenceNanos.clone() : new long[0];
        if (script != null) {
            script.rewind();
        }
        updateScheduleDue();

        ClockOffset clock = swarm.clock;
        Impairment impairment = script == null
                ? workload.link().followedBy(cohort.link())
                : script.profile().link();
        link = new ClientLink(id, swarm.dialer, impairment, random.split(), swarm.scratch, this);
        meter = new Meter(id, ledger, clock, this::client, impairment);
        boolean isPatient = script == null
                ? cohort.has(FaultSchedule.Kind.WEDGE)
                : script.profile().isPatient();
        ClientProfile card = new ClientProfile(
                cohort.name(), trace.numberOf(clock), random.nextLong(), link.isReliable(), isPatient, impairment);
        trace.introduce(card);
        client = new Client(
                card.applyTo(settings()),
                clock,
                trace.tap(link, () -> calledNanos),
                swarm.witness.follow(id, this::client, meter));
    }

    long nextDueNanos() {
        return Math.min(scheduleDueNanos, Math.min(link.nextDueNanos(), client.nextDeadlineNanos()));
    }

    /** Commands go before the client's own poll, so that a ping which is due with one rides on it. */
    void poll(long nowNanos) {
        calledNanos = nowNanos;
        link.poll(nowNanos);
        if (nowNanos >= scheduleDueNanos) {
            runSchedule(nowNanos);
        }
        Client.State before = client.state();
        client.poll(nowNanos);
        if (client.state() != before) {
            trace.event(EventKind.TIMEOUT, nowNanos);
        }
    }

    /** Leaves, and stays away. */
    void finish(long nowNanos) {
        link.poll(nowNanos);
        leave(EventKind.DISMISS, nowNanos);
        if (script != null) {
            script.stop();
        }
        presenceIndex = presenceNanos.length;
        scheduleDueNanos = Long.MAX_VALUE;
    }

    /** A wedged client cannot learn that the server has closed it, so the server's note does. */
    void onNote(SessionNote note, long nowNanos) {
        trace.note(note, nowNanos);
        if (meter.onNote(note) && link.isWedged()) {
            leave(EventKind.DISMISS, nowNanos);
            onDisconnected("closed by the server", nowNanos);
        }
    }

    void send(CommandType type, double[] arguments, long scheduledNanos, long nowNanos) {
        if (link.isWedged()) {
            return;
        }
        trace.command(type, arguments, scheduledNanos, nowNanos);
        long commandId = client.send(type, arguments, nowNanos);
        if (commandId > 0) {
            meter.onCommandSent(commandId, scheduledNanos);
        }
    }

    void setPaused(boolean isPaused, long nowNanos) {
        if (isPaused && !client.isPaused()) {
            trace.event(EventKind.PAUSE, nowNanos);
            meter.onPause(nowNanos);
            client.pause(nowNanos);
        } else if (!isPaused) {
            calledNanos = nowNanos;
            trace.event(EventKind.WAKE, nowNanos);
            meter.onWake(nowNanos);
            client.wake(nowNanos);
        }
    }

    /** Reads this many frames for each tick, from 1 for a healthy reader to 0 for a wedged one. */
    void readAt(double share) {
        pace(share == 0 ? Long.MAX_VALUE : share == 1 ? 0 : (long) (schema().tickPeriodNanos() / share));
    }

    void pace(long frameGapNanos) {
        if (!link.isWedged()) {
            trace.event(EventKind.PACE, frameGapNanos, calledNanos);
            meter.onPace(frameGapNanos, calledNanos);
            link.pace(frameGapNanos);
        }
    }

    void hangUp(long nowNanos) {
        if (client.state() == Client.State.OPEN) {
            trace.event(EventKind.HANG_UP, nowNanos);
            meter.onHangUp(nowNanos);
            client.onDisconnected("the client hung up", nowNanos);
        }
    }

    void corrupt(long choice, boolean inValues, long nowNanos) {
        trace.corrupt(choice, inValues, nowNanos);
        meter.onCorrupt(nowNanos);
        client.corruptMirror(choice, inValues, nowNanos);
    }

    @Override
    public void onConnected(long nowNanos) {
        calledNanos = nowNanos;
        trace.event(EventKind.CONNECTED, nowNanos);
        client.onConnected(nowNanos);
    }

    @Override
    public void onMessage(byte[] bytes, int offset, int length, long nowNanos) {
        swarm.heardNanos = nowNanos;
        calledNanos = nowNanos;
        trace.message(EventKind.DOWN, bytes, offset, length, nowNanos);
        client.onMessage(bytes, offset, length, nowNanos);
        if (needsChores && client.state() == Client.State.OPEN) {
            planChores(nowNanos);
        }
        if (script != null) {
            script.sendHeld(this, nowNanos);
        }
    }

    @Override
    public void onDisconnected(String reason, long nowNanos) {
        trace.disconnected(reason, nowNanos);
        client.onDisconnected(reason, nowNanos);
    }

    @Override
    public void onActivity(long nowNanos) {
        swarm.attend(this, nowNanos);
    }

    private void runSchedule(long nowNanos) {
        if (script != null) {
            script.playDue(this, nowNanos);
        }
        while (nowNanos >= presenceDueNanos()) {
            if (presenceIndex % 2 == 0) {
                needsChores = true;
                join(presenceDueNanos(), nowNanos);
            } else {
                leave(EventKind.DEPART, nowNanos);
            }
            presenceIndex++;
        }
        for (int i = 0; i < chores.size(); i++) {
            while (nowNanos >= chores.get(i).dueNanos()) {
                chores.get(i).run(nowNanos);
            }
        }
        updateScheduleDue();
    }

    /** Commands need the catalog, so chores start with the welcome, on a schedule that runs from the planned connect. */
    private void planChores(long nowNanos) {
        needsChores = false;
        long joinNanos = presenceNanos[presenceIndex - 1];
        for (FaultSchedule habit : cohort.faults()) {
            chores.add(new ScheduledFault(this, habit, random.split(), joinNanos, nowNanos));
        }
        for (CommandPlan.Bound command : swarm.commandsOf(cohort, schema())) {
            chores.add(new ScheduledCommand(this, command, random.split(), joinNanos, nowNanos));
        }
        updateScheduleDue();
    }

    void join(long scheduledNanos, long nowNanos) {
        trace.event(EventKind.JOIN, scheduledNanos, nowNanos);
        meter.onJoinScheduled(scheduledNanos);
        client.start(nowNanos);
    }

    void leave(EventKind why, long nowNanos) {
        calledNanos = nowNanos;
        trace.event(why, nowNanos);
        chores.clear();
        needsChores = false;
        client.leave(nowNanos);
        meter.onLeave(nowNanos);
        link.pace(0);
    }

    private void updateScheduleDue() {
        scheduleDueNanos = script == null ? presenceDueNanos() : script.dueNanos();
        for (int i = 0; i < chores.size(); i++) {
            scheduleDueNanos = Math.min(scheduleDueNanos, chores.get(i).dueNanos());
        }
    }

    private long presenceDueNanos() {
        return presenceIndex < presenceNanos.length ? presenceNanos[presenceIndex] : Long.MAX_VALUE;
    }

    private ClientSettings settings() {
        List<String> logins = swarm.workload.logins();
        return ClientSettings.defaults()
                .withName(Integer.toString(id))
                .withToken(swarm.token)
                .withLogin(id < logins.size() ? logins.get(id) : "");
    }

    private Client client() {
        return client;
    }

    Schema schema() {
        return client.catalog().schema();
    }
}
