package plaza.loadgen.report.model;

import java.util.OptionalDouble;

/** The figures that are one count divided by another. */
public enum Rate implements Keyed {
    REBUILDS_PER_CLIENT_MINUTE,
    DIVERGENCES_PER_CLIENT_MINUTE,
    STALLS_PER_CLIENT_MINUTE,
    UNDERRUNS_PER_CLIENT_MINUTE,
    FRAMES_PER_CLIENT_SECOND,
    BYTES_PER_CLIENT_SECOND,
    BYTES_PER_FRAME,
    /** The share of the clients that joined which had a stall, a rebuild or a divergence. */
    AFFECTED_SHARE,
    /** The share of the client time that the plan asked for which was served. */
    SERVED_SHARE;

    /** The unit that reports give this rate in. */
    public Unit unit() {
        return switch (this) {
            case BYTES_PER_CLIENT_SECOND, BYTES_PER_FRAME -> Unit.BYTES;
            case AFFECTED_SHARE, SERVED_SHARE -> Unit.SHARE;
            default -> Unit.NUMBER;
        };
    }

    OptionalDouble of(Figures figures) {
        double seconds = figures.clientMicros() / 1e6;
        double minutes = seconds / 60;
        return switch (this) {
            case REBUILDS_PER_CLIENT_MINUTE -> ratio(figures.count(Counter.REBUILDS), minutes);
            case DIVERGENCES_PER_CLIENT_MINUTE -> ratio(figures.count(Counter.DIVERGENCES), minutes);
            case STALLS_PER_CLIENT_MINUTE ->
                ratio(figures.histogram(Metric.STALL_RUN).count(), minutes);
            case UNDERRUNS_PER_CLIENT_MINUTE -> ratio(figures.count(Counter.UNDERRUNS), minutes);
            case FRAMES_PER_CLIENT_SECOND ->
                ratio(figures.count(Counter.FRAMES) - figures.count(Counter.FRAMES_AFTER_LEAVING), seconds);
            case BYTES_PER_CLIENT_SECOND ->
                ratio(figures.count(Counter.BYTES) - figures.count(Counter.BYTES_AFTER_LEAVING), seconds);
            case BYTES_PER_FRAME -> ratio(figures.count(Counter.BYTES), (double) figures.count(Counter.FRAMES));
            case SERVED_SHARE ->
                figures.has(ClientTime.SERVED)
                        ? ratio(figures.micros(ClientTime.SERVED), (double) figures.askedMicros())
                        : OptionalDouble.empty();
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
