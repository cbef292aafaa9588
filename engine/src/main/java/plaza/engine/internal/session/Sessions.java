package plaza.engine.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.Scene;
import plaza.engine.internal.frame.Recipient;
import plaza.engine.internal.interest.View;
import plaza.engine.internal.stats.Budget;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.stats.SessionSurvey;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.WireException;

/** The sessions' part in a tick: their input is read before the world moves, and they are supervised after the frames. */
public final class Sessions {
    private final SessionContext context;
    private final Counters counters;
    private final TickTime now = new TickTime();
    private final WorldFaultLog faults;
    private final ConnectionRegistry registry;
    private final Rooms rooms;
    private final Admissions admissions;
    private final List<View> views = new ArrayList<>();
    private final PendingInput input = new PendingInput();
    private final ByteReader in = new ByteReader();
    private final CommandCodec command;

    public Sessions(SessionContext context) {
        this.context = context;
        counters = context.counters();
        faults = new WorldFaultLog(context.warnings());
        rooms = new Rooms(context);
        registry = new ConnectionRegistry(context, now, new AppSessions(context, rooms, faults));
        admissions = new Admissions(context, now, registry, faults);
        command = new CommandCodec(context.catalog().schema());
    }

    /** The main room. */
    public Scene scene() {
        return rooms.main;
    }

    /** Takes a new connection. Any thread may call this. */
    public Inbox accept(Link link) {
        ConnectionInbox inbox = new ConnectionInbox(context.catalog(), link.isReliable());
        admissions.handshakes.accept(new PendingConnection(link, inbox));
        return inbox;
    }

    /** Acts on everything that clients have sent: acks, commands, closes and joins. */
    public void readInput(long tick, long scheduledNanos) {
        rooms.tickThread.enter();
        now.tick = tick;
        now.scheduledMicros = scheduledNanos / 1000;
        for (int i = 0; i < registry.connections.size(); i++) {
            SessionConnection connection = registry.connections.get(i);
            Close close = connection.inbox.collect(input) ? read(connection) : null;
            if (close != null) {
                registry.close(connection, close);
            }
        }
        registry.sessions.expire(tick);
        admissions.serve(input);
        registry.removeClosed();
    }

    /** Gives the events of this tick to their sessions. */
    public void deliverEvents() {
        rooms.events.deliver(now);
    }

    /** Admits no new session from now on. Any thread may call this. */
    public void drain() {
        admissions.isDraining = true;
    }

    public boolean isDraining() {
        return admissions.isDraining;
    }

    /** Whether a thread other than the tick's has answered a login. */
    public boolean hasAnotherThreadDecided() {
        return rooms.tickThread.hasAnotherDecided();
    }

    /** How many rooms there are besides the main one. */
    public int roomCount() {
        return rooms.count();
    }

    public Map<String, Long> worldCounters() {
        return rooms.counters.totals();
    }

    /** Whether any session takes only plain records. */
    public boolean hasWireOne() {
        return registry.wireOneCount > 0;
    }

    /** The views of the sessions that are not parked. */
    public List<View> activeViews() {
        views.clear();
        for (int i = 0; i < registry.connections.size(); i++) {
            if (!registry.connections.get(i).pacer.isParked()) {
                View view = registry.connections.get(i).session.view;
                views.add(view);
                counters.add(Stat.VIEWS_MISSING, view.observerCount() == 0 ? 1 : 0);
            }
        }
        return views;
    }

    public List<? extends Recipient> recipients() {
        return registry.connections;
    }

    /** Probes, parks and closes. */
    public void supervise() {
        for (int i = 0; i < registry.connections.size(); i++) {
            Close close = registry.connections.get(i).supervise(registry.sessions.timesRoundTrips, counters);
            if (close != null) {
                registry.close(registry.connections.get(i), close);
            }
        }
        registry.removeClosed();
    }

    public void closeAll(Close close) {
        rooms.tickThread.enter();
        registry.removeClosed();
        registry.connections.forEach(connection -> registry.close(connection, close, false));
        registry.removeClosed();
        registry.sessions.dismissAway();
        admissions.closeAll(close);
    }

    public Snapshot.Sessions census(boolean areAllDegraded) {
        return new Snapshot.Sessions(
                registry.connections.size(),
                count(connection -> connection.pacer.isParked()),
                count(connection -> !connection.pacer.isParked() && connection.pacer.rateClass() > 0),
                count(connection -> areAllDegraded || connection.session.view.isCapped()),
                registry.sessions.awayCount(),
                admissions.deferredCount());
    }

    public SessionSurvey survey() {
        SessionSurvey survey = new SessionSurvey(context.catalog().schema().space());
        for (SessionConnection connection : registry.connections) {
            survey.count(connection.pacer.isStalled(), connection.pacer.isParked());
            connection.session.view.placeOn(survey);
        }
        return survey;
    }

    /** The view of the session whose resume token has this first half, if there is one. */
    public @Nullable View viewOf(String sessionKey) {
        AppSession session = registry.sessions.withKey(sessionKey);
        return session == null ? null : session.view;
    }

    public List<SessionNote> stalled() {
        return registry.connections.stream()
                .filter(connection -> connection.pacer.isStalled())
                .map(connection -> connection.note(null))
                .toList();
    }

    public ClosedLog closedLog() {
        return registry.closedLog;
    }

    public Budget.Usage ingressUsage() {
        return registry.ingress.usage();
    }

    private int count(Predicate<SessionConnection> test) {
        return (int) registry.connections.stream().filter(test).count();
    }

    private @Nullable Close read(SessionConnection connection) {
        counters.add(Stat.COMMANDS_RATE_LIMITED, input.commandsRateLimited);
        counters.add(Stat.COMMANDS_RING_FULL, input.commandsRingFull);
        counters.add(Stat.PINGS_RATE_LIMITED, input.pingsRateLimited);
        try {
            connection.hear(input);
            if (input.hello != null) {
                connection.welcome(input.echoInto(new Echo()), context.format());
            }
            applyCommands(connection);
        } catch (WireException e) {
            return e.close();
        } catch (Throwable e) {
            return faults.report("command", e);
        }
        return input.ending;
    }

    private void applyCommands(SessionConnection connection) {
        for (int at = 0; at < input.commandBytes && connection.session.refusal == null; ) {
            int length = (input.commands[at] & 0xFF) | (input.commands[at + 1] & 0xFF) << 8;
            command.read(in.wrap(input.commands, at + Short.BYTES, length));
            at += Short.BYTES + length;
            boolean isNew = command.type().isReliable()
                    ? connection.acceptReliableCommand(command.id(), counters)
                    : connection.acceptCommand(command.id(), counters);
            if (isNew) {
                context.world().command(connection.session.room(), connection.session, command);
            }
        }
    }
}
