package plaza.engine.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.stats.Budget;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Hello;
import plaza.engine.options.EngineOptions;

/** Who is connected: admits clients within the limits, and closes them. */
final class ConnectionRegistry {
    final List<SessionConnection> peers = new ArrayList<>();
    final ClosedLog closedLog = new ClosedLog();
    final Budget ingress;
    final AppSessions members;
    final HandshakeQueue lobby;

    private final SessionContext context;
    private final TickTime now;
    private final WorldFaultLog guard;
    private final SessionIds ids = new SessionIds();
    private final int maxSessions;
    private final int ringBytes;
    private int openCount;

    ConnectionRegistry(SessionContext context, TickTime now, WorldFaultLog guard) {
        this.context = context;
        this.now = now;
        this.guard = guard;
        EngineOptions options = context.options();
        ingress = new Budget(
                EngineOptions.INGRESS_POOL_BUDGET_BYTES.name(),
                options.get(EngineOptions.INGRESS_POOL_BUDGET_BYTES),
                context.warnings());
        members = new AppSessions(context, guard);
        lobby = new HandshakeQueue(context, closedLog);
        maxSessions = options.get(EngineOptions.MAX_SESSIONS);
        ringBytes = options.get(EngineOptions.INGRESS_RING_BYTES);
    }

    void onHello(PendingConnection arrival, Hello hello, PendingInput mail) {
        String token = context.accessToken();
        if (!token.isEmpty() && !MessageDigest.isEqual(hello.token().getBytes(UTF_8), token.getBytes(UTF_8))) {
            refuse(arrival, new Close(Close.REFUSED, "the token is missing or wrong"));
            return;
        }
        AppSession returning = members.find(hello.resumeToken());
        if (returning != null && returning.peer != null) {
            // The client has given that connection up before the server noticed. Nobody may reconnect from it.
            close(returning.peer, new Close(Close.NORMAL, "resumed on another connection"), true);
        }
        if (returning != null && returning.refusal != null) {
            // It was thrown out on this very tick, and has left or is about to.
            refuse(arrival, new Close(Close.POLICY, returning.refusal));
            return;
        }
        Close refusal = checkRoom();
        AppSession member = returning != null ? returning : new AppSession(hello, context, members::onRefused);
        if (refusal == null && returning == null) {
            refusal = askWorld(member);
            if (refusal != null) {
                member.view.blind();
            }
        }
        if (refusal != null) {
            refuse(arrival, refusal);
            return;
        }
        SessionConnection peer = new SessionConnection(ids.take(), member, arrival, returning != null, context, now);
        ingress.take(ringBytes);
        arrival.connection().admit(ringBytes);
        members.connect(member, peer);
        peers.add(peer);
        openCount++;
        context.counters().add(returning != null ? Stat.SESSIONS_RESUMED : Stat.SESSIONS_JOINED);
        arrival.link().onAdmitted(member);
        peer.welcome(mail, context.format());
    }

    void close(SessionConnection peer, Close close) {
        close(peer, close, close.invitesResume());
    }

    void close(SessionConnection peer, Close close, boolean mayResume) {
        peer.isClosed = true;
        openCount--;
        new PendingConnection(peer.link, peer.connection).close(close);
        closedLog.add(peer, close);
        ingress.give(ringBytes);
        ids.release(peer.id);
        members.disconnect(peer.member, mayResume, now.tick);
    }

    void removeClosed() {
        if (peers.size() > openCount) {
            peers.removeIf(peer -> peer.isClosed);
        }
    }

    private @Nullable Close checkRoom() {
        if (openCount == maxSessions) {
            return new Close(Close.REFUSED, "the server is full: MaxSessions is " + maxSessions);
        }
        if (ingress.freeBytes() < ringBytes) {
            ingress.refuse();
            return new Close(Close.REFUSED, "the server is full: IngressPoolBudgetBytes holds " + openCount + " rings");
        }
        return null;
    }

    private @Nullable Close askWorld(AppSession member) {
        try {
            context.world().admit(context.scene(), member);
        } catch (Throwable e) {
            return guard.report("admit", e);
        }
        return member.refusal == null ? null : new Close(Close.REFUSED, member.refusal);
    }

    private void refuse(PendingConnection arrival, Close close) {
        context.counters().add(Stat.SESSIONS_REFUSED);
        lobby.turnAway(arrival, close);
    }
}
