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

/** The sessions' part in a tick: their mail is read before the world moves, and they are supervised after the frames. */
public final class Sessions {
    private final SessionContext context;
    private final Counters counters;
    private final TickTime now = new TickTime();
    private final WorldFaultLog guard;
    private final ConnectionRegistry roster;
    private final HandshakeQueue.Door door;
    private final List<View> views = new ArrayList<>();
    private final PendingInput mail = new PendingInput();
    private final ByteReader in = new ByteReader();
    private final CommandCodec command;

    public Sessions(SessionContext context) {
        this.context = context;
        counters = context.counters();
        guard = new WorldFaultLog(context.warnings());
        roster = new ConnectionRegistry(context, now, guard);
        door = roster::onHello;
        command = new CommandCodec(context.catalog().schema());
    }

    /** Takes a new connection. Any thread may call this. */
    public Inbox accept(Link link) {
        ConnectionInbox connection = new ConnectionInbox(context.catalog(), link.isReliable());
        roster.lobby.accept(new PendingConnection(link, connection));
        return connection;
    }

    /** Acts on everything that clients have sent: acks, commands, closes and joins. */
    public void readMail(long tick, long scheduledNanos) {
        now.tick = tick;
        now.scheduledMicros = scheduledNanos / 1000;
        for (int i = 0; i < roster.peers.size(); i++) {
            SessionConnection peer = roster.peers.get(i);
            Close close = peer.connection.collect(mail) ? read(peer) : null;
            if (close != null) {
                roster.close(peer, close);
            }
        }
        roster.members.expire(tick);
        roster.lobby.serve(tick, mail, door);
        roster.removeClosed();
    }

    /** The views of the sessions that are not parked. */
    public List<View> activeViews() {
        views.clear();
        for (int i = 0; i < roster.peers.size(); i++) {
            if (!roster.peers.get(i).pacer.isParked()) {
                View view = roster.peers.get(i).member.view;
                views.add(view);
                counters.add(Stat.VIEWS_MISSING, view.observerCount() == 0 ? 1 : 0);
            }
        }
        return views;
    }

    public List<? extends Recipient> recipients() {
        return roster.peers;
    }

    /** Probes, parks and closes. */
    public void supervise() {
        for (int i = 0; i < roster.peers.size(); i++) {
            Close close = roster.peers.get(i).supervise(counters);
            if (close != null) {
                roster.close(roster.peers.get(i), close);
            }
        }
        roster.removeClosed();
    }

    public void closeAll(Close close) {
        roster.removeClosed();
        roster.peers.forEach(peer -> roster.close(peer, close, false));
        roster.removeClosed();
        roster.members.dismissAway();
        roster.lobby.closeAll(close);
    }

    public Snapshot.Sessions census(boolean areAllDegraded) {
        return new Snapshot.Sessions(
                roster.peers.size(),
                count(peer -> peer.pacer.isParked()),
                count(peer -> !peer.pacer.isParked() && peer.pacer.rateClass() > 0),
                count(peer -> areAllDegraded || peer.member.view.isCapped()),
                roster.members.awayCount());
    }

    public List<SessionNote> stalled() {
        return roster.peers.stream()
                .filter(peer -> peer.pacer.isStalled())
                .map(peer -> peer.note(null))
                .toList();
    }

    public ClosedLog closedLog() {
        return roster.closedLog;
    }

    public Budget.Usage ingressUsage() {
        return roster.ingress.usage();
    }

    private int count(Predicate<SessionConnection> test) {
        return (int) roster.peers.stream().filter(test).count();
    }

    private @Nullable Close read(SessionConnection peer) {
        counters.add(Stat.COMMANDS_RATE_LIMITED, mail.commandsRateLimited);
        counters.add(Stat.COMMANDS_RING_FULL, mail.commandsRingFull);
        counters.add(Stat.PINGS_RATE_LIMITED, mail.pingsRateLimited);
        try {
            peer.hear(mail);
            if (mail.hello != null) {
                peer.welcome(mail, context.format());
            }
            applyCommands(peer);
        } catch (WireException e) {
            return e.close();
        } catch (Throwable e) {
            return guard.report("command", e);
        }
        return mail.ending;
    }

    private void applyCommands(SessionConnection peer) {
        for (int at = 0; at < mail.commandBytes && peer.member.refusal == null; ) {
            int length = (mail.commands[at] & 0xFF) | (mail.commands[at + 1] & 0xFF) << 8;
            command.read(in.wrap(mail.commands, at + Short.BYTES, length));
            at += Short.BYTES + length;
            if (peer.acceptCommand(command.id(), counters)) {
                context.world().command(context.scene(), peer.member, command);
            }
        }
    }
}
