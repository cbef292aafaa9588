package plaza.loadgen.client.bot;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.BotMetrics;

/** The names under which a run's bots record. All its threads share them, so the limits hold for the whole run. */
final class MetricNames {

    /** The two counters of a check. */
    record Check(Counter passed, Counter failed) {}

    private final Map<String, Metric> histograms = new ConcurrentHashMap<>();
    private final Map<String, Counter> counters = new ConcurrentHashMap<>();
    private final Map<String, Check> checks = new ConcurrentHashMap<>();

    private final Set<String> reservedNames;

    MetricNames(Set<String> reservedNames) {
        this.reservedNames = reservedNames;
    }

    Metric histogram(String name) {
        Metric known = histograms.get(name);
        return known != null ? known : add(histograms, name, () -> Metric.named(name, Unit.MILLISECONDS));
    }

    Counter counter(String name) {
        Counter known = counters.get(name);
        return known != null ? known : add(counters, name, () -> Counter.named(name));
    }

    Check check(String name) {
        Check known = checks.get(name);
        return known != null
                ? known
                : checks.computeIfAbsent(
                        name, unused -> new Check(counter(name + "_passed"), counter(name + "_failed")));
    }

    private synchronized <T> T add(Map<String, T> kind, String name, Supplier<T> instrument) {
        if (!kind.containsKey(name)) {
            if (reservedNames.contains(name)) {
                throw new InputException(
                        PlainText.quoted(name) + " is one of plaza's own figures. Choose another name.");
            }
            if (histograms.containsKey(name) || counters.containsKey(name)) {
                throw new InputException(PlainText.quoted(name) + " cannot be both a timer and a counter. Rename one.");
            }
            if (kind.size() == BotMetrics.MAX_OF_A_KIND) {
                throw new InputException(
                        "There is no room for %s: a run has at most %s timers and %s counters, and a check takes two. Keep ids out of the names."
                                .formatted(PlainText.quoted(name), BotMetrics.MAX_OF_A_KIND, BotMetrics.MAX_OF_A_KIND));
            }
        }
        return kind.computeIfAbsent(name, unused -> instrument.get());
    }
}
