package plaza.loadgen.report.model;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.SortedMap;

/** What a group of clients measured over some span of time: the reading side of a {@link Tally}. */
public interface Figures {
    /** Whether a figure was measured. One that was not, as in an older release's report, reads as zero and means nothing. */
    boolean has(Keyed figure);

    MetricSet metrics();

    Distribution histogram(Metric metric);

    long count(Counter counter);

    long count(Category category);

    /** Closes and refusals by their code. */
    SortedMap<Integer, Long> closes();

    /** The time that clients spent in the run, added up. */
    long clientMicros();

    /** One part of {@link #askedMicros}. */
    default long micros(ClientTime part) {
        return count(part);
    }

    /** The clients that suffered most, worst first. */
    List<ClientRecord> worstClients();

    /** The client time that the plan asked for, less what cohorts gave up on purpose. */
    default long askedMicros() {
        return Arrays.stream(ClientTime.values()).mapToLong(this::micros).sum();
    }

    /** A counter's count, or a histogram's number of samples. */
    default long occurrences(Instrument instrument) {
        return instrument instanceof Metric metric ? histogram(metric).count() : count((Counter) instrument);
    }

    /** What counts the server's output: frames where the protocol has them, and else messages. */
    default Counter deliveries() {
        return has(Counter.FRAMES) || !has(Counter.MESSAGES) ? Counter.FRAMES : Counter.MESSAGES;
    }

    /** The histogram that says most about how the server's output arrives. */
    default Metric deliveryTime() {
        return metrics().deliveryTime();
    }

    default long closeCount() {
        return closes().values().stream().mapToLong(Long::longValue).sum();
    }

    /** A rate, unless what it divides by is zero. */
    default OptionalDouble rate(Rate rate) {
        return rate.of(this);
    }
}
