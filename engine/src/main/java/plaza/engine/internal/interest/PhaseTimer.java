package plaza.engine.internal.interest;

import java.util.function.LongSupplier;
import plaza.engine.internal.stats.Counters;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;

/** {@code MeasureInterestPhases}: charges the time since the last lap to a phase. This one does nothing. */
class PhaseTimer {
    static PhaseTimer of(EngineOptions options, LongSupplier stopwatchNanos, Counters counters) {
        if (!options.get(EngineOptions.MEASURE_INTEREST_PHASES)) {
            return new PhaseTimer();
        }
        return new PhaseTimer() {
            private long lastNanos;

            @Override
            void start() {
                lastNanos = stopwatchNanos.getAsLong();
            }

            @Override
            void lap(Stat phase) {
                long before = lastNanos;
                start();
                counters.add(phase, lastNanos - before);
            }
        };
    }

    void start() {}

    void lap(Stat phase) {}
}
