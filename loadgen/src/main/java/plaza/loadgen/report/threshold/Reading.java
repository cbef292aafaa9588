package plaza.loadgen.report.threshold;

import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.Distribution;

/** What a report says about one figure. */
sealed interface Reading {
    /** Nothing was measured. */
    Reading NO_DATA = new NoData();

    /** Frames arrived, and the trouble that the figure describes never happened. */
    Reading NEVER_HAPPENED = new NeverHappened();

    static Reading of(double value) {
        return new Value(value, null);
    }

    static Reading of(OptionalDouble value) {
        return value.isPresent() ? of(value.getAsDouble()) : NO_DATA;
    }

    /** A figure, with the histogram that it was taken from if there is one. */
    record Value(double value, @Nullable Distribution source) implements Reading {
        /** A histogram rounds 2 s up to 2.001 s, which must still meet {@code max<=2s}. */
        int compareTo(double limit) {
            return source != null && source.cannotTellApart(value, limit) ? 0 : Double.compare(value, limit);
        }
    }

    record NoData() implements Reading {}

    record NeverHappened() implements Reading {}
}
