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
    final List<SessionConnection> connections = new ArrayList<>();
    final ClosedLog closedLog = new ClosedLog();
    final Budget ingress;
    final AppSessions sessions;
    final HandshakeQueue handshakes;

    private final SessionContext context;
    private final TickTime now;
    private final WorldFaultLog faults;
    private final SessionIds ids = new SessionIds();
    private final int maxSessions;
    private final int ringBytes;
    private int openCount;

    ConnectionRegistry(SessionContext context, TickTime now, WorldFaultLog faults) {
        this.context = context;
        this.now = now;
        this.faults = faults;
        EngineOptions options = context.options();
        ingress = new Budget(
                EngineOptions.INGRESS_POOL_BUDGET_BYTES.name(),
                options.get(EngineOptions.INGRESS_POOL_BUDGET_BYTES),
                context.warnings());
        sessions = new AppSessions(context, faults);
        handshakes = new HandshakeQueue(context, closedLog);
        maxSessions = options.get(EngineOptions.MAX_SESSIONS);
        ringBytes = options.get(EngineOptions.INGRESS_RING_BYTES);
    }

    void onHello(PendingConnection pending, Hello hello, PendingInput input) {
        String token = context.accessToken();
        if (!token.isEmpty() && !MessageDigest.isEqual(hello.token().getBytes(UTF_8), token.getBytes(UTF_8))) {
            refuse(pending, new Close(Close.REFUSED, "the token is missing or wrong"));
            return;
        }
        AppSession returning = sessions.find(hello.resumeToken());
        if (returning != null && returning.connection != null) {
            // The client has given that connection up before the server noticed. Nobody may reconnect from it.
            close(returning.connection, new Close(Close.NORMAL, "resumed on another connection"), true);
        }
        if (returning != null && returning.refusal != null) {
            // It was thrown out on this very tick, and has left or is about to.
            refuse(pending, new Close(Close.POLICY, returning.refusal));
            return;
        }
        Close refusal = checkRoom();
        AppSession session = returning != null ? returning : new AppSession(hello, context, sessions::onRefused);
        if (refusal == null && returning == null) {
            refusal = askWorld(session);
            if (refusal != null) {
                session.view.blind();
            }
        }
        if (refusal != null) {
            refuse(pending, refusal);
            return;
        }
        SessionConnection connection =
                new SessionConnection(ids.take(), session, pending, returning != null, context, now);
        ingress.take(ringBytes);
        pending.inbox().admit(ringBytes);
        sessions.connect(session, connection);
        connections.add(connection);
        openCount++;
        context.counters().add(returning != null ? Stat.SESSIONS_RESUMED : Stat.SESSIONS_JOINED);
        pending.link().onAdmitted(session);
        connection.welcome(input, context.format());
    }

    void close(SessionConnection connection, Close close) {
        close(connection, close, close.invitesResume());
    }

    void close(SessionConnection connection, Close close, boolean mayResume) {
        connection.isClosed = true;
        openCount--;
        new PendingConnection(connection.link, connection.inbox).close(close);
        closedLog.add(connection, close);
        ingress.give(ringBytes);
        ids.release(connection.id);
        sessions.disconnect(connection.session, mayResume, now.tick);
    }

    void removeClosed() {
        if (connections.size() > openCount) {
            connections.removeIf(connection -> connection.isClosed);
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

    private @Nullable Close askWorld(AppSession session) {
        try {
            context.world().admit(context.scene(), session);
        } catch (Throwable e) {
            return faults.report("admit", e);
        }
        return session.refusal == null ? null : new Close(Close.REFUSED, session.refusal);
    }

    private void refuse(PendingConnection pending, Close close) {
        context.counters().add(Stat.SESSIONS_REFUSED);
        handshakes.turnAway(pending, close);
    }
}
