package plaza.loadgen.spec.steps;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.workload.BotSpec;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.ClientValues;
import plaza.loadgen.spec.workload.Workload;

/**
 * A cohort's steps, which are a bot that needs no code.
 *
 * @param checksum of what the steps do, however the file spells it
 * @param uses their placeholders, which can be checked only once the data is known
 */
public record Steps(LoginSteps beforeConnecting, List<Step> onceJoined, String checksum, List<Use> uses)
        implements BotSpec {
    /** What reports and messages call them. */
    public static final String NAME = "steps";

    /** Each message is held against every step that awaits or listens. */
    public static final int MAX_STEPS = 1000;

    /** For the repeating steps of one client. It leaves a bot's timers room for those of the other steps. */
    public static final int MAX_AWAITS = 5000;

    static final Counter SKIPPED = Counter.named("steps_skipped");
    static final Counter BAD_STAMPS = Counter.named("bad_stamps");

    /** The counters that every run with steps has. */
    public static final List<Counter> COUNTERS = List.of(SKIPPED, BAD_STAMPS);

    /** A placeholder's name, where it stands, and the names that are saved before it. */
    public record Use(String name, Node node, List<String> saved) {}

    /** The steps of each cohort that has them. */
    public static Stream<Steps> in(Workload workload) {
        return workload.cohorts().stream()
                .flatMap(cohort -> cohort.bot() instanceof Steps steps ? Stream.of(steps) : Stream.empty());
    }

    /** All that they can record. */
    public MetricSet metrics() {
        return new MetricSet(
                Stream.concat(
                                beforeConnecting.requests().stream().map(HttpStep::metric),
                                onceJoined.stream().flatMap(step -> Stream.ofNullable(metricOf(step))))
                        .toList(),
                COUNTERS);
    }

    /** What they keep from the server's messages. */
    public Stream<Saves> saves() {
        return onceJoined.stream().map(Steps::savesOf);
    }

    /** Throws {@link InputException} for a placeholder that nothing fills. */
    public void check(ClientData data) {
        uses.forEach(use -> use.node().check(use.name(), name -> ClientValues.checkName(name, data, use.saved())));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "steps (" + checksum + ")";
    }

    @Override
    public Factory load() {
        return (values, warnings) -> new StepsBot(onceJoined, values, warnings);
    }

    private static Saves savesOf(Step step) {
        if (step instanceof Step.Every every) {
            return savesOf(every.exchange());
        }
        if (step instanceof Step.Exchange exchange && exchange.answer() != null) {
            return exchange.answer().saves();
        }
        return step instanceof Step.Listen listen ? listen.saves() : Saves.NONE;
    }

    private static @Nullable Metric metricOf(Step step) {
        if (step instanceof Step.Every every) {
            return metricOf(every.exchange());
        }
        if (step instanceof Step.Exchange exchange && exchange.answer() != null) {
            return exchange.answer().metric();
        }
        return step instanceof Step.Listen listen && listen.delay() != null
                ? listen.delay().metric()
                : null;
    }
}
