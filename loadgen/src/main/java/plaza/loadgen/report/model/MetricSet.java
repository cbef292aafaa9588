package plaza.loadgen.report.model;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import plaza.loadgen.spec.workload.ProtocolSpec;

/** The histograms and counters that a run will have or that a report has, each once and in {@link Instrument#ORDER}. */
public record MetricSet(List<Metric> histograms, List<Counter> counters) {
    public static final MetricSet BUILT_IN = new MetricSet(Metric.builtIn(), Counter.builtIn());

    /** What the clients of every protocol but plaza's own measure. */
    public static final MetricSet OF_MESSAGES = new MetricSet(
            List.of(Metric.MESSAGE_GAP, Metric.JOIN_TIME, Metric.GENERATOR_LAG),
            List.of(
                    Counter.MESSAGES,
                    Counter.BYTES,
                    Counter.MESSAGES_SENT,
                    Counter.BYTES_SENT,
                    Counter.RECONNECTS,
                    Counter.PAUSES));

    /** What the clients of a Colyseus room measure. */
    public static final MetricSet OF_COLYSEUS = OF_MESSAGES.plus(new MetricSet(
            List.of(Metric.REBUILD_TIME),
            List.of(
                    Counter.FRAMES,
                    Counter.ENTERS,
                    Counter.LEAVES,
                    Counter.UPDATES,
                    Counter.DIVERGENCES,
                    Counter.REBUILDS,
                    Counter.SEATS_LOST)));

    /** What the clients of plaza's own protocol measure. */
    public static final MetricSet OF_PLAZA = BUILT_IN.filter(one -> !List.of(
                    Metric.MESSAGE_GAP, Counter.MESSAGES, Counter.MESSAGES_SENT, Counter.BYTES_SENT, Counter.SEATS_LOST)
            .contains(one));

    public MetricSet {
        histograms = histograms.stream().distinct().sorted(Instrument.ORDER).toList();
        counters = counters.stream().distinct().sorted(Instrument.ORDER).toList();
    }

    /** The built-in figures that a protocol's clients can give. */
    public static MetricSet of(ProtocolSpec protocol) {
        return switch (protocol.kind()) {
            case COLYSEUS -> OF_COLYSEUS;
            case PLAZA -> OF_PLAZA;
            case JSON, SOCKETIO, CUSTOM -> OF_MESSAGES;
        };
    }

    /** Whether they are of a plaza server, which also has figures of its own and says why it sends a view again. */
    public boolean areOfPlaza() {
        return histograms.contains(Metric.FRAME_LATENCY) || !histograms.contains(Metric.MESSAGE_GAP);
    }

    /** The histogram that says most about how the server's output arrives. */
    public Metric deliveryTime() {
        return areOfPlaza() ? Metric.FRAME_LATENCY : Metric.MESSAGE_GAP;
    }

    /** Whether a run with these can count clients of this kind. */
    public boolean counts(Clients kind) {
        return switch (kind) {
            case REQUESTED, JOINED, REFUSED -> true;
            case STALLED -> histograms.contains(Metric.STALL_RUN);
            case REBUILT -> counters.contains(Counter.REBUILDS);
            case DIVERGED -> counters.contains(Counter.DIVERGENCES);
            case AFFECTED -> counts(Clients.STALLED) || counts(Clients.REBUILT) || counts(Clients.DIVERGED);
        };
    }

    public MetricSet plus(MetricSet other) {
        return new MetricSet(
                Stream.concat(histograms.stream(), other.histograms.stream()).toList(),
                Stream.concat(counters.stream(), other.counters.stream()).toList());
    }

    public MetricSet filter(Predicate<? super Instrument> test) {
        return new MetricSet(
                histograms.stream().filter(test).toList(),
                counters.stream().filter(test).toList());
    }

    public MetricSet custom() {
        return filter(instrument -> !instrument.isBuiltIn());
    }

    /** The histograms, and then the counters. */
    public List<Instrument> all() {
        return Stream.<Instrument>concat(histograms.stream(), counters.stream()).toList();
    }
}
