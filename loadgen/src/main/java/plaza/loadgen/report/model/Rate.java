package plaza.loadgen.report.model;

import java.util.OptionalDouble;

/** The figures that are one count divided by another. */
public enum Rate implements Keyed {
    REBUILDS_PER_CLIENT_MINUTE(Unit.NUMBER, Counter.REBUILDS),
    DIVERGENCES_PER_CLIENT_MINUTE(Unit.NUMBER, Counter.DIVERGENCES),
    STALLS_PER_CLIENT_MINUTE(Unit.NUMBER, Metric.STALL_RUN),
    UNDERRUNS_PER_CLIENT_MINUTE(Unit.NUMBER, Counter.UNDERRUNS),
    FRAMES_PER_CLIENT_SECOND(Unit.NUMBER, Counter.FRAMES),
    MESSAGES_PER_CLIENT_SECOND(Unit.NUMBER, Counter.MESSAGES),
    BYTES_PER_CLIENT_SECOND(Unit.BYTES, Counter.BYTES),
    BYTES_PER_FRAME(Unit.BYTES, Counter.FRAMES),
    /** The share of the clients that joined which had a stall, a rebuild or a divergence. */
    AFFECTED_SHARE(Unit.SHARE, Clients.AFFECTED),
    /** The share of the client time that the plan asked for which was served. */
    SERVED_SHARE(Unit.SHARE, ClientTime.SERVED);

    private final Unit unit;

    @SuppressWarnings("ImmutableEnumChecker") // Every kind of figure is immutable.
    private final Keyed dividend;

    Rate(Unit unit, Keyed dividend) {
        this.unit = unit;
        this.dividend = dividend;
    }

    public Unit unit() {
        return unit;
    }

    /** Whether a run with these histograms and counters can have this rate. */
    public boolean followsFrom(MetricSet metrics) {
        if (dividend instanceof Clients kind) {
            return metrics.counts(kind);
        }
        return !(dividend instanceof Instrument instrument) || metrics.all().contains(instrument);
    }

    OptionalDouble of(Figures figures) {
        if (!figures.has(dividend) || (dividend instanceof Clients && !followsFrom(figures.metrics()))) {
            return OptionalDouble.empty();
        }
        double seconds = figures.clientMicros() / 1e6;
        double minutes = seconds / 60;
        return switch (this) {
            case REBUILDS_PER_CLIENT_MINUTE -> ratio(figures.count(Counter.REBUILDS), minutes);
            case DIVERGENCES_PER_CLIENT_MINUTE -> ratio(figures.count(Counter.DIVERGENCES), minutes);
            case STALLS_PER_CLIENT_MINUTE -> ratio(figures.occurrences(Metric.STALL_RUN), minutes);
            case UNDERRUNS_PER_CLIENT_MINUTE -> ratio(figures.count(Counter.UNDERRUNS), minutes);
            case FRAMES_PER_CLIENT_SECOND ->
                ratio(figures.count(Counter.FRAMES) - figures.count(Counter.FRAMES_AFTER_LEAVING), seconds);
            case MESSAGES_PER_CLIENT_SECOND -> ratio(figures.count(Counter.MESSAGES), seconds);
            case BYTES_PER_CLIENT_SECOND ->
                ratio(figures.count(Counter.BYTES) - figures.count(Counter.BYTES_AFTER_LEAVING), seconds);
            case BYTES_PER_FRAME -> ratio(figures.count(Counter.BYTES), (double) figures.count(Counter.FRAMES));
            case SERVED_SHARE -> ratio(figures.micros(ClientTime.SERVED), (double) figures.askedMicros());
            case AFFECTED_SHARE -> {
                // A client that never reads stalls without ever seeing its view whole.
                long affected = figures.count(Clients.AFFECTED);
                yield ratio(affected, (double) Math.max(affected, figures.count(Clients.JOINED)));
            }
        };
    }

    private static OptionalDouble ratio(long count, double per) {
        return per > 0 ? OptionalDouble.of(count / per) : OptionalDouble.empty();
    }
}
