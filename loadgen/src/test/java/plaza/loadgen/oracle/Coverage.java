package plaza.loadgen.oracle;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.RebuildCause;
import plaza.loadgen.report.model.Tally;

/** How much the random runs have checked, and how many of them met each circumstance. */
final class Coverage {
    private static final List<Counter> EVENTS = List.of(
            Counter.LOST_FRAMES,
            Counter.UNDERRUNS,
            Counter.RESTARTS,
            Counter.DIVERGENCES,
            Counter.PARKED_FRAMES,
            Counter.RECONNECTS);

    final Map<String, Long> runsWith = new TreeMap<>();
    /** The frames that were applied, and so checked. More than these arrive. */
    long frames;

    long exactFrames;

    long eventsHeard;
    long eventsMissed;
    long ordersApplied;

    private final Set<String> thisRun = new HashSet<>();
    private long records;
    private long entities;

    void saw(Object circumstance) {
        thisRun.add(circumstance.toString().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    void add(MessageCheck messages) {
        eventsHeard += messages.eventsHeard;
        eventsMissed += messages.eventsMissed;
        ordersApplied += messages.ordersApplied;
    }

    void add(Snapshot server) {
        Stream.of(
                        Stat.SKIPPED_POOL,
                        Stat.VIEWS_NARROWED,
                        Stat.OWED_SLOTS_CARRIED,
                        Stat.SESSIONS_RESUMED,
                        Stat.LOGINS_DEFERRED)
                .filter(stat -> server.count(stat) > 0)
                .forEach(this::saw);
    }

    /** Ends a run. */
    void add(Trial trial, List<Tally> cohorts, List<MirrorCheck> checks) {
        saw(trial.transport());
        saw("wire " + trial.workload().protocol().wire());
        saw(trial.options().get(EngineOptions.WORKERS) == 1 ? "one worker" : "several workers");
        saw(trial.options().get(EngineOptions.RECOVERY)
                + (trial.transport().isReliable() ? " on a stream" : " on udp"));
        saw(
                trial.population() < Trial.MEDIUM
                        ? "small world"
                        : trial.population() < Trial.LARGE ? "medium world" : "large world");
        trial.workload().cohorts().forEach(cohort -> cohort.faults().forEach(habit -> saw(habit.kind())));
        for (Tally cohort : cohorts) {
            records += cohort.count(Counter.ENTERS) + cohort.count(Counter.LEAVES) + cohort.count(Counter.UPDATES);
            EVENTS.stream().filter(event -> cohort.count(event) > 0).forEach(this::saw);
            for (RebuildCause cause : RebuildCause.values()) {
                if (cohort.count(cause) > 0) {
                    saw(cause + " rebuilds");
                }
            }
        }
        for (int id = 0; id < checks.size(); id++) {
            MirrorCheck check = checks.get(id);
            frames += check.frames;
            exactFrames += check.exactFrames;
            entities += check.entities;
            if (check.exactFrames > 0 || check.wasRefused) {
                saw((check.wasRefused ? "refused with " : "served with ") + trial.offerOf(id));
            }
            if (check.cutFrames > 0) {
                saw("cut views");
            }
            if (check.tieredFrames > 0) {
                saw("tiers on " + (trial.transport().isReliable() ? "a stream" : "udp"));
            }
        }
        thisRun.forEach(circumstance -> runsWith.merge(circumstance, 1L, Long::sum));
        thisRun.clear();
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%,d frames checked (%,d exact), with %,d records and %,d entities in view, %,d events heard and %,d missed, and %,d reliable commands",
                frames,
                exactFrames,
                records,
                entities,
                eventsHeard,
                eventsMissed,
                ordersApplied);
    }
}
