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
    private final WorldFaultLog guard;
    private final int mostAway;
    private final Map<String, AppSession> byToken = new HashMap<>();
    /** Those with no connection, in the order in which they expire. */
    private final Set<AppSession> away = new LinkedHashSet<>();

    /** Those whom the application has refused while they were away. */
    private final Queue<AppSession> refused = new ArrayDeque<>();

    private long nextExpiryTick = Long.MAX_VALUE;

    AppSessions(SessionContext context, WorldFaultLog guard) {
        this.context = context;
        this.guard = guard;
        this.mostAway = context.options().get(EngineOptions.MAX_SESSIONS);
    }

    @Nullable
    AppSession find(String resumeToken) {
        return byToken.get(resumeToken);
    }

    /** Gives a member a connection and a new token. Its last token works no more. */
    void connect(AppSession member, SessionConnection peer) {
        away.remove(member);
        byToken.remove(member.resumeToken);
        byte[] secret = new byte[TOKEN_BYTES];
        context.secrets().nextBytes(secret);
        member.resumeToken = HexFormat.of().formatHex(secret);
        member.peer = peer;
        byToken.put(member.resumeToken, member);
    }

    void disconnect(AppSession member, boolean mayResume, long tick) {
        member.peer = null;
        member.view.release();
        if (!mayResume || member.refusal != null) {
            dismiss(member);
            return;
        }
        member.resumableUntilTick = tick + context.policy().resumeTicks();
        nextExpiryTick = Math.min(nextExpiryTick, member.resumableUntilTick);
        away.add(member);
    }

    /** A member that has a connection is closed by that, and one that has none goes at the next tick. */
    void onRefused(AppSession member) {
        if (away.contains(member)) {
            refused.add(member);
        }
    }

    void dismissAway() {
        List.copyOf(away).forEach(this::dismiss);
    }

    /** Dismisses those who were refused or have been away too long, and the oldest beyond {@code MaxSessions}. */
    void expire(long tick) {
        for (AppSession member = refused.poll(); member != null; member = refused.poll()) {
            if (away.contains(member)) {
                dismiss(member);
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

    private void dismiss(AppSession member) {
        away.remove(member);
        byToken.remove(member.resumeToken);
        member.view.blind();
        try {
            context.world().leave(context.scene(), member);
        } catch (Throwable e) {
            guard.report("leave", e);
        }
    }
}
