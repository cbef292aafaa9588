package plaza.engine.internal.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.frame.Recipient;
import plaza.engine.internal.interest.View;
import plaza.engine.internal.stats.Budget;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.WireException;

/** The sessions' part in a tick: their input is read before the world moves, and they are supervised after the frames. */
public final class Sessions {
    private final SessionContext context;
    private final Counters counters;
    private final TickTime now = new TickTime();
    private final WorldFaultLog faults;
    private final ConnectionRegistry registry;
    private final HandshakeQueue.HelloHandler helloHandler;
    private final List<View> views = new ArrayList<>();
    private final PendingInput input = new PendingInput();
    private final ByteReader in = new ByteReader();
    private final CommandCodec command;

    public Sessions(SessionContext context) {
        this.context = context;
        counters = context.counters();
        faults = new WorldFaultLog(context.warnings());
        registry = new ConnectionRegistry(context, now, faults);
        helloHandler = registry::onHello;
        command = new CommandCodec(context.catalog().schema());
    }

    /** Takes a new connection. Any thread may call this. */
    public Inbox accept(Link link) {
        ConnectionInbox inbox = new ConnectionInbox(context.catalog(), link.isReliable());
        registry.handshakes.accept(new PendingConnection(link, inbox));
        return inbox;
    }

    /** Acts on everything that clients have sent: acks, commands, closes and joins. */
    public void readInput(long tick, long scheduledNanos) {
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
        registry.handshakes.serve(tick, input, helloHandler);
        registry.removeClosed();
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
            Close close = registry.connections.get(i).supervise(counters);
            if (close != null) {
                registry.close(registry.connections.get(i), close);
            }
        }
        registry.removeClosed();
    }

    public void closeAll(Close close) {
        registry.removeClosed();
        registry.connections.forEach(connection -> registry.close(connection, close, false));
        registry.removeClosed();
        registry.sessions.dismissAway();
        registry.handshakes.closeAll(close);
    }

    public Snapshot.Sessions census(boolean areAllDegraded) {
        return new Snapshot.Sessions(
                registry.connections.size(),
                count(connection -> connection.pacer.isParked()),
                count(connection -> !connection.pacer.isParked() && connection.pacer.rateClass() > 0),
                count(connection -> areAllDegraded || connection.session.view.isCapped()),
                registry.sessions.awayCount());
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
                connection.welcome(input, context.format());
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
            if (connection.acceptCommand(command.id(), counters)) {
                context.world().command(context.scene(), connection.session, command);
            }
        }
    }
}
