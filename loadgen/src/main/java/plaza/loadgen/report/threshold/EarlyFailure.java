package plaza.loadgen.report.threshold;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Rate;

/** Tells when a threshold will fail whatever the rest of its run brings. */
public final class EarlyFailure {
    /** Figures that never fall. The clients that had trouble are left out, since they are counted as they finish. */
    private static final Pattern RISING = Pattern.compile(
            "\\w+|\\w+\\.(?:count|open|max|p100)|rebuilds_by_\\w+\\.\\w+|clients\\.(?:requested|joined|refused|closed.*)");

    private static final Pattern FALLING = Pattern.compile("\\w+\\.(?:min|p0)");

    /** Only these histograms have a number of samples that the plan bounds. */
    private static final Pattern BOUNDED_PERCENTILE = Pattern.compile("(frame_latency|join_time)\\.p([\\d.]+)");

    private final Threshold threshold;

    private EarlyFailure(Threshold threshold) {
        this.threshold = threshold;
    }

    /** Empty for a threshold that only the end of the run can decide. */
    public static Optional<EarlyFailure> of(Threshold threshold) {
        EarlyFailure failure = new EarlyFailure(threshold);
        boolean isPossible = failure.hasCeiling()
                || failure.hasFloor()
                || failure.boundedPercentile().isPresent();
        return isPossible ? Optional.of(failure) : Optional.empty();
    }

    public Threshold threshold() {
        return threshold;
    }

    /**
     * Whether the figures so far decide it.
     *
     * @param figuresOf gives those of a cohort, of {@code steady}, or of the whole run for an empty name
     * @param mostSamples gives a number that a histogram's samples cannot exceed in the whole run
     */
    public boolean isCertain(Function<String, Figures> figuresOf, ToDoubleFunction<Metric> mostSamples) {
        Figures figures = figuresOf.apply(MetricPath.scopeIn(threshold.pathText));
        MetricPath path = threshold.pathIn(figures.metrics()).orElse(null);
        if (path == null || !(path.read(figures) instanceof Reading.Value value)) {
            return false;
        }
        double limit = threshold.limitFor(path);
        int order = value.compareTo(limit);
        if (threshold.holds(order)) {
            return false;
        }
        if ((hasCeiling() && order >= 0) || (hasFloor() && order <= 0)) {
            return true;
        }
        return boundedPercentile()
                .filter(name -> {
                    Metric metric = Metric.named(name.group(1), path.unit());
                    double allowedAbove =
                            mostSamples.applyAsDouble(metric) * (100 - Double.parseDouble(name.group(2))) / 100;
                    return figures.histogram(metric).countAbove(limit) > Math.ceil(allowedAbove);
                })
                .isPresent();
    }

    private boolean hasCeiling() {
        String name = threshold.name();
        return failsAbove()
                && RISING.matcher(name).matches()
                && Stream.of(Rate.values()).noneMatch(rate -> rate.key().equals(name));
    }

    private boolean hasFloor() {
        return !threshold.holds(-1) && FALLING.matcher(threshold.name()).matches();
    }

    private Optional<Matcher> boundedPercentile() {
        return Optional.of(BOUNDED_PERCENTILE.matcher(threshold.name())).filter(name -> failsAbove() && name.matches());
    }

    private boolean failsAbove() {
        return !threshold.holds(1);
    }
}
