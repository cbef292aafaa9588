package plaza.loadgen.client.protocol.websocket;

import java.util.function.Consumer;
import plaza.loadgen.client.bot.Agenda;

/** What a protocol has asked to do later on one connection. They run as a browser's timers do. */
final class ProtocolTimers {
    /** A hidden tab's timers run no more often. */
    private static final long HIDDEN_PERIOD_NANOS = 1_000_000_000;

    private final Agenda agenda = new Agenda();
    private long lastRunNanos;

    /** Takes a period of 0 for an action that is done once. */
    void add(long dueNanos, long periodNanos, Runnable action) {
        agenda.add(dueNanos, periodNanos, action);
    }

    void clear() {
        agenda.clear();
    }

    long nextDueNanos(boolean isHidden) {
        return isHidden ? Math.max(agenda.firstDueNanos(), lastRunNanos + HIDDEN_PERIOD_NANOS) : agenda.firstDueNanos();
    }

    /** A timer that is late runs once, and leaves out the turns that it has missed. */
    void runDue(long nowNanos, Consumer<Runnable> runner) {
        lastRunNanos = nowNanos;
        while (agenda.firstDueNanos() <= nowNanos) {
            Agenda.Entry entry = agenda.removeFirst();
            long periodNanos = entry.periodNanos();
            if (periodNanos > 0) {
                long sinceTurnNanos = (nowNanos - entry.dueNanos()) % periodNanos;
                agenda.add(nowNanos - sinceTurnNanos + periodNanos, periodNanos, entry.action());
            }
            runner.accept(entry.action());
        }
    }
}
