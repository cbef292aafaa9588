package plaza.loadgen.client;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import plaza.engine.client.ClockOffset;
import plaza.engine.internal.stats.SessionNote;
import plaza.loadgen.client.behaviour.ReplayScript;
import plaza.loadgen.client.bot.Bots;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.client.protocol.Protocol;
import plaza.loadgen.spec.workload.ArrivalSequence;
import plaza.loadgen.spec.workload.Workload;

/** Some of a run's clients, all on one thread and with one URL. Times are from the start of the run. */
public final class ClientGroup {
    /** A client that has gone is kept this long for the server's note on its session. Notes are read every few seconds. */
    private static final long NOTE_WAIT_NANOS = 10_000_000_000L;

    /** When a message last came from the server. */
    long heardNanos;

    private final Workload workload;
    private final ClientFactory factory;
    private final List<CohortRecorder> cohorts;
    private final List<SyntheticClient> clients = new ArrayList<>();
    private final DeadlineHeap deadlines = new DeadlineHeap();
    private ArrivalSequence arrivals;
    private ArrivalSequence.@Nullable Arrival nextArrival;

    public ClientGroup(Workload workload, int[] clientIds, Dialer dialer, String token, ClientHooks hooks, Bots bots) {
        this.workload = workload;
        factory = new ClientFactory(workload, dialer, token, hooks, bots);
        cohorts = workload.cohortNames().stream().map(CohortRecorder::new).toList();
        cohorts.forEach(bots::declareCounters);
        arrivals = new ArrivalSequence(workload);
        int[] cohortOf = workload.assignCohorts();
        for (int id : clientIds) {
            // A replayed sample is numbered afresh, and its clients stay in the cohorts that they were recorded in.
            ReplayScript script = hooks.script(id);
            int recorded = script == null
                    ? -1
                    : workload.cohortNames().indexOf(script.profile().cohort());
            add(id, recorded < 0 ? cohortOf[id] : recorded, workload.stages().presenceNanos(id));
        }
    }

    /** Has these clients arrive too. Each is made when its time comes, and forgotten soon after it has gone. */
    public void expect(ArrivalSequence sequence) {
        arrivals = sequence;
        nextArrival = sequence.next();
    }

    /** Adds a client, in the cohort at this place in the workload, which joins and leaves at these times by turns. */
    public void add(int id, int cohort, long... presenceNanos) {
        SyntheticClient client =
                factory.create(this, id, workload.cohorts().get(cohort), cohorts.get(cohort), presenceNanos);
        clients.add(client);
        deadlines.set(client, client.nextDueNanos());
    }

    /** Forgets clients that have left for good. */
    public void remove(Set<Integer> ids) {
        for (SyntheticClient client : clients) {
            if (ids.contains(client.id)) {
                deadlines.remove(client);
                factory.forget(client.id);
            }
        }
        clients.removeIf(client -> ids.contains(client.id));
    }

    /** Does something by hand to each client in turn, outside its schedule. */
    public void forEachClient(Consumer<ClientHandle> action, long nowNanos) {
        for (SyntheticClient client : clients) {
            runDue(client, nowNanos);
            action.accept(new ClientHandle(client, nowNanos));
            deadlines.set(client, Math.max(nowNanos, client.nextDueNanos()));
        }
    }

    /** When to call {@link #poll} next. Any event on a socket may change it. */
    public long nextDueNanos() {
        return Math.min(deadlines.firstDueNanos(), nextArrival == null ? Long.MAX_VALUE : nextArrival.joinNanos());
    }

    /** Does all that was due when it was called, reading the clock afresh for each client. */
    public void poll(LongSupplier clockNanos) {
        long until = clockNanos.getAsLong();
        admitArrivals(until);
        while (deadlines.firstDueNanos() <= until) {
            runDue(deadlines.first(), clockNanos.getAsLong());
        }
    }

    /** The figures since the last reading. Throws if the server's schema has shown a mistake in the workload. */
    public GroupReading takeReading(long nowNanos) {
        forgetGoneBy(nowNanos - NOTE_WAIT_NANOS);
        return read(nowNanos);
    }

    /** The servers whose clocks the clients have heard. One URL may lead to several. */
    public List<ClockOffset.Sighting> serversHeard() {
        return factory.serversHeard();
    }

    /** Hands a server's notes on its sessions to the clients that had them. */
    public void takeNotes(List<SessionNote> notes, long nowNanos) {
        if (notes.isEmpty()) {
            return;
        }
        Map<Long, SyntheticClient> bySession = new HashMap<>();
        clients.forEach(client -> client.protocol.meter().sessionIds().forEach(id -> bySession.put(id, client)));
        for (SessionNote note : notes) {
            SyntheticClient client = bySession.get(note.id());
            if (client != null) {
                client.onNote(note, nowNanos);
                deadlines.set(client, client.nextDueNanos());
            }
        }
    }

    /** Ends the measuring, and has every client leave. */
    public void leave(LongSupplier clockNanos) {
        nextArrival = null;
        for (SyntheticClient client : clients) {
            client.dismiss(clockNanos.getAsLong());
            deadlines.set(client, client.nextDueNanos());
        }
    }

    public boolean haveAllLeft() {
        return clients.stream().allMatch(client -> client.protocol.state() == ClientState.CLOSED);
    }

    /** The last reading, which also ranks the clients. */
    public GroupReading finish(long nowNanos) {
        clients.forEach(client -> client.protocol.meter().finish());
        return read(nowNanos);
    }

    /** Lets a client do what is due, if anything, and sets its next deadline. */
    void runDue(SyntheticClient client, long nowNanos) {
        long deadlineNanos = deadlines.dueNanosOf(client);
        if (deadlineNanos <= nowNanos) {
            client.protocol.meter().onLag(nowNanos - deadlineNanos);
        }
        long due = client.nextDueNanos();
        while (due <= nowNanos) {
            client.poll(nowNanos);
            due = client.nextDueNanos();
        }
        deadlines.set(client, due);
    }

    private GroupReading read(long nowNanos) {
        factory.requireCommandsValid();
        List<Protocol> present = clients.stream()
                .filter(client -> !client.hasGoneBy(nowNanos))
                .map(client -> client.protocol)
                .toList();
        int loggingIn =
                (int) clients.stream().filter(SyntheticClient::isLoggingIn).count();
        return GroupReading.take(cohorts, present, loggingIn, heardNanos, nowNanos);
    }

    private void admitArrivals(long untilNanos) {
        for (; nextArrival != null && nextArrival.joinNanos() <= untilNanos; nextArrival = arrivals.next()) {
            add(nextArrival.id(), nextArrival.cohort(), nextArrival.joinNanos(), nextArrival.leaveNanos());
            clients.get(clients.size() - 1).stayEndsNanos = nextArrival.leaveNanos();
        }
    }

    private void forgetGoneBy(long nanos) {
        Set<Integer> gone = new HashSet<>();
        for (SyntheticClient client : clients) {
            if (client.hasGoneBy(nanos)) {
                client.protocol.meter().finish();
                gone.add(client.id);
            }
        }
        if (!gone.isEmpty()) {
            remove(gone);
        }
    }
}
