package plaza.engine.internal.session;

import java.util.concurrent.Future;
import plaza.engine.api.Session;

/**
 * Chooses the tick on which the answer to a deferred login takes effect. A driver on a virtual clock can wait here for
 * a thread that works in real time, and a replay can hold each answer until its recorded tick.
 */
public interface LoginScheduler {
    /** The first tick after the answer. */
    LoginScheduler PROMPT = (session, answer, scheduledNanos) -> true;

    /** Says whether the answer, if there is one by the time that this returns, counts on this tick. */
    boolean isDue(Session session, Future<?> answer, long scheduledNanos);
}
