package plaza.engine.internal.session;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import plaza.engine.options.EngineOptions;

/** Every session that the application has admitted and not yet seen leave, by resume token. */
final class AppSessions {
    private static final int TOKEN_BYTES = 16;

    private final SessionContext context;
    private final WorldFaultLog faults;
    private final int mostAway;
    private final Map<String, AppSession> byToken = new HashMap<>();
    /** Those with no connection, in the order in which they expire. */
    private final Set<AppSession> away = new LinkedHashSet<>();

    /** Those whom the application has refused while they were away. */
    private final Queue<AppSession> refused = new ArrayDeque<>();

    private long nextExpiryTick = Long.MAX_VALUE;

    AppSessions(SessionContext context, WorldFaultLog faults) {
        this.context = context;
        this.faults = faults;
        this.mostAway = context.options().get(EngineOptions.MAX_SESSIONS);
    }

    @Nullable
    AppSession find(String resumeToken) {
        return byToken.get(resumeToken);
    }

    /** Gives a session a connection and a new token. Its last token works no more. */
    void connect(AppSession session, SessionConnection connection) {
        away.remove(session);
        byToken.remove(session.resumeToken);
        byte[] secret = new byte[TOKEN_BYTES];
        context.secrets().nextBytes(secret);
        session.resumeToken = HexFormat.of().formatHex(secret);
        session.connection = connection;
        byToken.put(session.resumeToken, session);
    }

    void disconnect(AppSession session, boolean mayResume, long tick) {
        session.connection = null;
        session.view.release();
        if (!mayResume || session.refusal != null) {
            dismiss(session);
            return;
        }
        session.resumableUntilTick = tick + context.policy().resumeTicks();
        nextExpiryTick = Math.min(nextExpiryTick, session.resumableUntilTick);
        away.add(session);
    }

    /** A session that has a connection is closed by that, and one that has none goes at the next tick. */
    void onRefused(AppSession session) {
        if (away.contains(session)) {
            refused.add(session);
        }
    }

    void dismissAway() {
        List.copyOf(away).forEach(this::dismiss);
    }

    /** Dismisses those who were refused or have been away too long, and the oldest beyond {@code MaxSessions}. */
    void expire(long tick) {
        for (AppSession session = refused.poll(); session != null; session = refused.poll()) {
            if (away.contains(session)) {
                dismiss(session);
            }
        }
        while (tick >= nextExpiryTick || away.size() > mostAway) {
            AppSession oldest = away.isEmpty() ? null : away.iterator().next();
            nextExpiryTick = oldest == null ? Long.MAX_VALUE : oldest.resumableUntilTick;
            if (oldest != null && (tick >= nextExpiryTick || away.size() > mostAway)) {
                dismiss(oldest);
            }
        }
    }

    int awayCount() {
        return away.size();
    }

    private void dismiss(AppSession session) {
        away.remove(session);
        byToken.remove(session.resumeToken);
        session.view.blind();
        try {
            context.world().leave(context.scene(), session);
        } catch (Throwable e) {
            faults.report("leave", e);
        }
    }
}
