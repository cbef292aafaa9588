package plaza.loadgen.client.bot;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;
import plaza.loadgen.api.LatencyTimer;
import plaza.loadgen.client.meter.ClientFigures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.threshold.BotMetrics;

/** One bot's running timers. Each ends in a sample, unless it is cancelled. */
final class Timers {
    private final ClientFigures figures;
    private final LongSupplier instantNanos;
    private final Set<Running> oldestFirst = new LinkedHashSet<>();

    /** Its times leave out {@link #excusedNanos}, so adding to that puts every deadline off. */
    private final Agenda deadlines = new Agenda();

    private long excusedNanos;

    /** Takes the way to the instant of the bot's present call. */
    Timers(ClientFigures figures, LongSupplier instantNanos) {
        this.figures = figures;
        this.instantNanos = instantNanos;
    }

    LatencyTimer start(Metric metric, long timeoutNanos) {
        Running timer = new Running(metric, timeoutNanos);
        oldestFirst.add(timer);
        return timer;
    }

    boolean stopOldest(Metric metric) {
        for (Running timer : oldestFirst) {
            if (timer.metric.equals(metric)) {
                return timer.stop();
            }
        }
        return false;
    }

    /** The client has not been reading for this long, which is no reason to count a timeout against the server. */
    void excuse(long nanos) {
        excusedNanos += nanos;
    }

    long nextDueNanos() {
        return oldestFirst.isEmpty() ? Long.MAX_VALUE : deadlines.firstDueNanos() + excusedNanos;
    }

    void timeOutFirst() {
        deadlines.removeFirst().action().run();
    }

    /** Records every timer as open. Only those that were due by {@code heardUntilNanos} count as timeouts. */
    void abandon(long heardUntilNanos, long nowNanos) {
        for (Running timer : List.copyOf(oldestFirst)) {
            if (timer.dueNanos() <= heardUntilNanos) {
                timer.recordTimeout();
            } else {
                figures.recordOpen(timer.metric, nowNanos - timer.startNanos);
            }
        }
    }

    private final class Running implements LatencyTimer {
        private final Metric metric;
        private final long startNanos = instantNanos.getAsLong();
        private final Agenda.Entry deadline;
        private Runnable onTimeout = () -> {};

        Running(Metric metric, long timeoutNanos) {
            this.metric = metric;
            deadline = deadlines.add(startNanos + timeoutNanos - excusedNanos, 0, this::timeOut);
        }

        @Override
        public boolean stop() {
            long stopNanos = instantNanos.getAsLong();
            boolean wasRunning = end();
            if (wasRunning) {
                figures.record(metric, stopNanos - startNanos);
            }
            return wasRunning;
        }

        @Override
        public void cancel() {
            end();
        }

        @Override
        public boolean isRunning() {
            return oldestFirst.contains(this);
        }

        @Override
        public LatencyTimer onTimeout(Runnable action) {
            onTimeout = action;
            return this;
        }

        private long dueNanos() {
            return deadline.dueNanos() + excusedNanos;
        }

        private void timeOut() {
            recordTimeout();
            onTimeout.run();
        }

        private void recordTimeout() {
            end();
            figures.count(BotMetrics.TIMEOUTS, 1);
            figures.recordOpen(metric, dueNanos() - startNanos);
        }

        private boolean end() {
            deadlines.remove(deadline);
            return oldestFirst.remove(this);
        }
    }
}
