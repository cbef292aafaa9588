package plaza.loadgen.experiment.measure;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.experiment.measure.timing.Round;
import plaza.loadgen.experiment.measure.timing.TickCost;
import plaza.loadgen.report.model.Unit;

/** What a shape of the tick is timed by. */
enum TickMetric {
    TICK_TIME("tick_time", TickCost::wallMillis),
    CPU("cpu", TickCost::cpuMillis);

    private final String key;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a record's accessor.
    private final ToDoubleFunction<TickCost> millis;

    TickMetric(String key, ToDoubleFunction<TickCost> millis) {
        this.key = key;
        this.millis = millis;
    }

    /** The one that {@code --metric} names, or the usual one if it is not given. */
    static Optional<TickMetric> find(@Nullable String name) {
        return Stream.of(values())
                .filter(metric -> name == null || Names.fold(metric.key).equals(Names.fold(name)))
                .findFirst();
    }

    MetricSamples samples(List<Round> rounds, int arms, int size, double alpha) {
        double[][] samples = MetricSamples.read(
                arms,
                rounds,
                (round, arm) -> millis.applyAsDouble(round.timing(size, arm).cost()));
        return new MetricSamples(key, Unit.MILLISECONDS, false, samples, alpha);
    }
}
