package plaza.loadgen.run.simulated;

import java.util.Map;
import java.util.OptionalInt;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import plaza.engine.api.Session;
import plaza.engine.internal.Engine;
import plaza.engine.internal.session.LoginScheduler;
import plaza.loadgen.client.LoginWaits;

/**
 * Joins a world's own threads, which work in real time, to the virtual clock. While a login waits for one, a tick takes
 * its real length, so that the wait is as long as on a real server. In a replay, each login waits as it did before.
 */
final class SimulatedLogins implements LoginScheduler {
    /** How long a replay waits for an answer that the recorded run had by then. */
    private static final long REPLAY_PATIENCE_NANOS = 10_000_000_000L;

    /** One deferred login. */
    private static final class Login {
        final int number;
        final OptionalInt recordedTicks;
        int waitedTicks;

        Login(int number, OptionalInt recordedTicks) {
            this.number = number;
            this.recordedTicks = recordedTicks;
        }
    }

    private final LoginWaits waits;
    private final Supplier<Engine> engine;
    private final Map<Session, Login> logins = new WeakHashMap<>();
    private int loginCount;
    /** A world that answers from its own ticks needs no real time. */
    private boolean answersFromTicks;

    private long tickScheduledNanos = -1;
    private long tickEndsRealNanos;

    SimulatedLogins(LoginWaits waits, Supplier<Engine> engine) {
        this.waits = waits;
        this.engine = engine;
    }

    @Override
    public boolean isDue(Session session, Future<?> answer, long scheduledNanos) {
        Login login =
                logins.computeIfAbsent(session, unseen -> new Login(loginCount, waits.recordedTicks(loginCount++)));
        boolean isDue;
        if (login.recordedTicks.isPresent()) {
            int lateTicks = login.waitedTicks - login.recordedTicks.getAsInt();
            isDue = lateTicks >= 0 && await(answer, lateTicks == 0 ? REPLAY_PATIENCE_NANOS : 0);
        } else {
            isDue = await(
                    answer, answersFromTicks && engine.get().isRepeatable() ? 0 : restOfTickNanos(scheduledNanos));
            answersFromTicks |= isDue && login.waitedTicks > 0;
        }
        login.waitedTicks += isDue ? 0 : 1;
        waits.note(login.number, login.waitedTicks);
        if (!engine.get().isRepeatable()) {
            waits.markNeeded();
        }
        return isDue;
    }

    private long restOfTickNanos(long scheduledNanos) {
        if (scheduledNanos != tickScheduledNanos) {
            tickScheduledNanos = scheduledNanos;
            tickEndsRealNanos =
                    System.nanoTime() + engine.get().catalog().schema().tickPeriodNanos();
        }
        return tickEndsRealNanos - System.nanoTime();
    }

    private static boolean await(Future<?> answer, long nanos) {
        try {
            if (nanos > 0) {
                answer.get(nanos, TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException stopWaiting) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException unanswered) {
            return false;
        }
        return answer.isDone();
    }
}
