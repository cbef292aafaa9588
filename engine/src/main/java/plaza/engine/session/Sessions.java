package plaza.engine.session;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import plaza.engine.frame.Recipient;
import plaza.engine.interest.View;
import plaza.engine.stats.Budget;
import plaza.engine.stats.Counters;
import plaza.engine.stats.SessionNote;
import plaza.engine.stats.Snapshot;
import plaza.engine.stats.Stat;
import plaza.engine.wire.ByteReader;
import plaza.engine.wire.Close;
import plaza.engine.wire.CommandCodec;
import plaza.engine.wire.WireException;

/** The sessions' part in a tick: their mail is read before the world moves, and they are supervised after the frames. */
public final class Sessions {
    private final SessionContext context;
    private final Counters counters;
    private final TickTime now = new TickTime();
    private final Guard guard;
    private final Roster roster;
    private final Lobby.Door door;
    private final List<View> views = new ArrayList<>();
    private final Mail mail = new Mail();
    private final ByteReader in = new ByteReader();
    private final CommandCodec command;

    public Sessions(SessionContext context) {
        this.context = context;
        counters = context.counters();
        guard = new Guard(context.warnings());
        roster = new Roster(context, now, guard);
        door = roster::onHello;
        command = new CommandCodec(context.catalog().schema());
    }

    /** Takes a new connection. Any thread may call this. */
    public Inbox accept(Link link) {
        Connection connection = new Connection(context.catalog(), link.isReliable());
        roster.lobby.accept(new Arrival(link, connection));
        return connection;
    }

    /** Acts on everything that clients have sent: acks, commands, closes and joins. */
    public void readMail(long tick, long scheduledNanos) {
        now.tick = tick;
        now.scheduledMicros = scheduledNanos / 1000;
        for (int i = 0; i < roster.peers.size(); i++) {
            Peer peer = roster.peers.get(i);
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

    private int count(Predicate<Peer> test) {
        return (int) roster.peers.stream().filter(test).count();
    }

    private @Nullable Close read(Peer peer) {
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

    private void applyCommands(Peer peer) {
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
