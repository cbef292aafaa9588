package plaza.engine.internal.session;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.stats.Budget;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.Close;
import plaza.engine.options.EngineOptions;

/** Who is connected, and the limits on how many can be. */
final class ConnectionRegistry {
    final List<SessionConnection> connections = new ArrayList<>();
    final ClosedLog closedLog;
    final Budget ingress;
    final AppSessions sessions;
    int wireOneCount;

    private final SessionContext context;
    private final TickTime now;
    private final int maxSessions;
    private final int ringBytes;
    /** Connections, and logins that may become one. */
    private int seatsTaken;

    private int openCount;

    ConnectionRegistry(SessionContext context, TickTime now, AppSessions sessions) {
        this.context = context;
        this.now = now;
        closedLog = new ClosedLog(now);
        this.sessions = sessions;
        EngineOptions options = context.options();
        ingress = new Budget(
                EngineOptions.INGRESS_POOL_BUDGET_BYTES.name(),
                options.get(EngineOptions.INGRESS_POOL_BUDGET_BYTES),
                context.warnings());
        maxSessions = options.get(EngineOptions.MAX_SESSIONS);
        ringBytes = options.get(EngineOptions.INGRESS_RING_BYTES);
    }

    /** Why there is no seat for another client, or null if there is one. */
    @Nullable
    Close checkCapacity() {
        if (seatsTaken == maxSessions) {
            return new Close(Close.REFUSED, "the server is full: MaxSessions is " + maxSessions);
        }
        if (ingress.freeBytes() < ringBytes) {
            ingress.refuse();
            return new Close(
                    Close.REFUSED, "the server is full: IngressPoolBudgetBytes holds " + seatsTaken + " rings");
        }
        return null;
    }

    void takeSeat() {
        seatsTaken++;
        ingress.take(ringBytes);
    }

    void freeSeat() {
        seatsTaken--;
        ingress.give(ringBytes);
    }

    /** Seats a client and welcomes it. */
    void open(Applicant applicant, boolean isResumed) {
        AppSession session = applicant.session();
        SessionConnection connection =
                new SessionConnection(session.takeConnectionId(), applicant, isResumed, context, now);
        takeSeat();
        connection.inbox.admit(ringBytes, session.lastReliableCommand);
        sessions.connect(session, connection);
        connections.add(connection);
        openCount++;
        wireOneCount += connection.replica().isCompact() ? 0 : 1;
        context.counters().add(isResumed ? Stat.SESSIONS_RESUMED : Stat.SESSIONS_JOINED);
        connection.link.onAdmitted(session);
        connection.welcome(applicant.echo(), context.format());
    }

    void close(SessionConnection connection, Close close) {
        close(connection, close, close.invitesResume());
    }

    void close(SessionConnection connection, Close close, boolean mayResume) {
        connection.isClosed = true;
        openCount--;
        wireOneCount -= connection.replica().isCompact() ? 0 : 1;
        new PendingConnection(connection.link, connection.inbox).close(close);
        closedLog.add(connection, close);
        freeSeat();
        sessions.ids.release(connection.id);
        sessions.disconnect(connection.session, mayResume, now.tick);
    }

    void removeClosed() {
        if (connections.size() > openCount) {
            connections.removeIf(connection -> connection.isClosed);
        }
    }
}
