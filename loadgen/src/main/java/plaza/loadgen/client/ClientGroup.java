package plaza.loadgen.client;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClockOffset;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.text.InputException;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.Workload;

/** Some of a run's clients, all on one thread and with one server. Times are from the start of the run. */
public final class ClientGroup {
    final Workload workload;
    final Dialer dialer;
    final ClockOffset clock = new ClockOffset();
    final String token;
    final ClientHooks witness;
    final Datagrams scratch = new Datagrams();
    long heardNanos;

    private final List<CohortRecorder> ledgers;
    private final List<SyntheticClient> bots = new ArrayList<>();
    private final DeadlineHeap timers = new DeadlineHeap();
    private final Map<String, List<CommandPlan.Bound>> commands = new HashMap<>();
    private @Nullable Schema commandsSchema;
    private @Nullable InputException mistake;

    public ClientGroup(Workload workload, int[] clientIds, Dialer dialer, String token, ClientHooks witness) {
        this.workload = workload;
        this.dialer = dialer;
        this.token = token;
        this.witness = witness;

        ledgers = workload.cohortNames().stream().map(CohortRecorder::new).toList();
        int[] cohortOf = workload.assignCohorts();
        for (int id : clientIds) {
            // A replayed sample is numbered afresh, and its clients stay in the cohorts that they were recorded in.
            ReplayScript script = witness.script(id);
            int recorded = script == null
                    ? -1
                    : workload.cohortNames().indexOf(script.profile().cohort());
            add(id, recorded < 0 ? cohortOf[id] : recorded, workload.stages().presenceNanos(id));
        }
    }

    /** Adds a client, in the cohort at this place in the workload, which joins and leaves at these times by turns. */
    public void add(int id, int cohort, long... presenceNanos) {
        SyntheticClient bot =
                new SyntheticClient(this, id, workload.cohorts().get(cohort), ledgers.get(cohort), presenceNanos);
        bots.add(bot);
        timers.set(bot, bot.nextDueNanos());
    }

    /** Forgets clients that have left for good. */
    public void remove(Set<Integer> ids) {
        bots.stream().filter(bot -> ids.contains(bot.id)).forEach(timers::remove);
        bots.removeIf(bot -> ids.contains(bot.id));
    }

    /** Does something by hand to each client in turn, outside its schedule. */
    public void forEachClient(Consumer<ClientHandle> action, long nowNanos) {
        for (SyntheticClient bot : bots) {
            attend(bot, nowNanos);
            action.accept(new ClientHandle(bot, nowNanos));
            timers.set(bot, Math.max(nowNanos, bot.nextDueNanos()));
        }
    }

    /** When to call {@link #poll} next. Any event on a socket may change it. */
    public long nextDueNanos() {
        return timers.firstDueNanos();
    }

    /** Does all that was due when it was called, reading the clock afresh for each client. */
    public void poll(LongSupplier clockNanos) {
        long until = clockNanos.getAsLong();
        while (timers.firstDueNanos() <= until) {
            attend(timers.first(), clockNanos.getAsLong());
        }
    }

    /** Throws the mistake in the workload that a server's catalog has shown, if any. */
    public GroupReading takeReading(long nowNanos) {
        if (mistake != null) {
            throw mistake;
        }
        Map<ClientState, Integer> states = new EnumMap<>(ClientState.class);
        int[] counts = new int[ClientState.values().length];
        int paused = 0;
        String failure = "";
        for (SyntheticClient bot : bots) {
            counts[bot.meter.state().ordinal()]++;
            paused += bot.client.isPaused() ? 1 : 0;
            failure = failure.isEmpty() ? bot.meter.failure() : failure;
        }
        Stream.of(ClientState.values()).forEach(state -> states.put(state, counts[state.ordinal()]));
        return new GroupReading(
                ledgers.stream().map(ledger -> ledger.take(nowNanos)).toList(),
                states,
                paused,
                heardNanos,
                failure,
                ledgers.stream().map(CohortRecorder::lastClose).toList());
    }

    /** Joins a server's notes on its sessions to the clients that had them. */
    public void takeNotes(List<SessionNote> notes, long nowNanos) {
        if (notes.isEmpty()) {
            return;
        }
        Map<Long, SyntheticClient> bySession = new HashMap<>();
        bots.forEach(bot -> bot.meter.sessionIds().forEach(id -> bySession.put(id, bot)));
        for (SessionNote note : notes) {
            SyntheticClient bot = bySession.get(note.id());
            if (bot != null) {
                bot.onNote(note, nowNanos);
                timers.set(bot, bot.nextDueNanos());
            }
        }
    }

    /** Ends the measuring, and has every client leave. */
    public void leave(LongSupplier clockNanos) {
        for (SyntheticClient bot : bots) {
            bot.finish(clockNanos.getAsLong());
            timers.set(bot, bot.nextDueNanos());
        }
    }

    public boolean haveAllLeft() {
        return bots.stream().allMatch(bot -> bot.client.state() == Client.State.CLOSED);
    }

    /** The last slice, which also ranks the clients. */
    public GroupReading finish(long nowNanos) {
        bots.forEach(bot -> bot.meter.finish());
        return takeReading(nowNanos);
    }

    /** Lets a bot do what is due, if anything, and sets its timer. */
    void attend(SyntheticClient bot, long nowNanos) {
        long timerNanos = timers.dueNanosOf(bot);
        if (timerNanos <= nowNanos) {
            bot.meter.onLag(nowNanos - timerNanos);
        }
        long due = bot.nextDueNanos();
        while (due <= nowNanos) {
            bot.poll(nowNanos);
            due = bot.nextDueNanos();
        }
        timers.set(bot, due);
    }

    List<CommandPlan.Bound> commandsOf(Cohort cohort, Schema schema) {
        if (!schema.equals(commandsSchema)) {
            commandsSchema = schema;
            commands.clear();
        }
        try {
            return commands.computeIfAbsent(cohort.name(), name -> workload.commandsOf(cohort, schema));
        } catch (InputException e) {
            mistake = e;
            return List.of();
        }
    }
}
