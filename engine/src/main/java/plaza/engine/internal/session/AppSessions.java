package plaza.engine.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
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
    /** The first half of a resume token is the session's key, which finds it and cannot resume it. */
    private static final int KEY_DIGITS = 16;

    final Rooms rooms;
    final SessionIds ids = new SessionIds();
    /** Whether the application has asked for a round trip. Timing them costs a write, so until then none is. */
    boolean timesRoundTrips;

    private final SessionContext context;
    private final WorldFaultLog faults;
    private final int mostAway;
    private final Map<String, AppSession> byKey = new HashMap<>();
    /** Those with no connection, in the order in which they expire. */
    private final Set<AppSession> away = new LinkedHashSet<>();

    /** Those whom the application has refused while they were away. */
    private final Queue<AppSession> refused = new ArrayDeque<>();

    private long nextExpiryTick = Long.MAX_VALUE;

    AppSessions(SessionContext context, Rooms rooms, WorldFaultLog faults) {
        this.rooms = rooms;
        this.context = context;
        this.faults = faults;
        this.mostAway = context.options().get(EngineOptions.MAX_SESSIONS);
    }

    @Nullable
    AppSession find(String resumeToken) {
        AppSession session = withKey(keyOf(resumeToken));
        return session != null
                        && MessageDigest.isEqual(session.resumeToken.getBytes(UTF_8), resumeToken.getBytes(UTF_8))
                ? session
                : null;
    }

    @Nullable
    AppSession withKey(String key) {
        return byKey.get(key);
    }

    /** Gives a session a connection and a new token. Its last token works no more. */
    void connect(AppSession session, SessionConnection connection) {
        away.remove(session);
        byKey.remove(keyOf(session.resumeToken));
        byte[] secret = new byte[TOKEN_BYTES];
        context.secrets().nextBytes(secret);
        session.resumeToken = HexFormat.of().formatHex(secret);
        session.connection = connection;
        byKey.put(keyOf(session.resumeToken), session);
    }

    void disconnect(AppSession session, boolean mayResume, long tick) {
        session.address = session.address();
        session.connection = null;
        session.view.release();
        session.holdings.ignoreTransfers();
        if (!mayResume || session.refusal != null) {
            dismiss(session);
            return;
        }
        session.resumableUntilTick = tick + context.policy().resumeTicks();
        nextExpiryTick = Math.min(nextExpiryTick, session.resumableUntilTick);
        away.add(session);
        try {
            context.world().disconnected(session.room(), session);
        } catch (Throwable e) {
            faults.report("disconnected", e);
        }
    }

    /** Lets go of a session that was never admitted, and so does not leave. */
    void discard(AppSession session) {
        session.end();
        context.store().disown(session.holdings);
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

    private static String keyOf(String resumeToken) {
        return resumeToken.substring(0, Math.min(KEY_DIGITS, resumeToken.length()));
    }

    private void dismiss(AppSession session) {
        away.remove(session);
        byKey.remove(keyOf(session.resumeToken));
        session.end();
        try {
            context.world().leave(session.room(), session);
        } catch (Throwable e) {
            faults.report("leave", e);
        }
        context.store().disown(session.holdings);
    }
}
