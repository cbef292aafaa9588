package plaza.loadgen.report.model;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/**
 * A histogram or a counter: a name and a unit under which clients record. The built-in ones are the constants of {@link
 * Metric} and {@link Counter}. Any other, such as one in a report from another release, is made by their {@code named}.
 */
public abstract sealed class Instrument implements Keyed permits Metric, Counter {
    /** The built-in ones as they are declared, and then the others by name, whichever was recorded first. */
    public static final Comparator<Instrument> ORDER = Comparator.<Instrument>comparingInt(one -> one.slot)
            .thenComparing(Instrument::name)
            .thenComparing(Instrument::unit);

    static final int NOT_BUILT_IN = Integer.MAX_VALUE;

    /** Such a name needs no quoting in a threshold, a CSV cell or an hlog tag. */
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,63}");

    /** Where a {@link Tally} keeps a built-in one. */
    final int slot;

    private final String name;
    private final Unit unit;
    private final List<Trait> traits;

    /** How reports treat an instrument. */
    public enum Trait {
        /** Only trouble in the frames adds to it. If frames arrived, having nothing is good news and not missing data. */
        INCIDENT,
        /** A histogram that each {@link Interval} keeps too. */
        OVER_TIME,
        /** A histogram of waits, whose starts and ends each {@link CohortTimeline} keeps as {@link Spans}. */
        SPANNED,
        /** A histogram that figures have only if it has samples, since few runs give cause for any. */
        ONLY_IF_SAMPLED,
        /** A counter that the summary lists under "records". */
        RECORDS,
        /** A counter that the summary lists under "trouble". */
        TROUBLE
    }

    Instrument(int slot, String name, Unit unit, Trait... traits) {
        if (!NAME.matcher(name).matches()) {
            throw new InputException(PlainText.quoted(name)
                    + " cannot name a metric. Use up to 64 lower-case letters, digits and _, starting with a letter.");
        }
        this.slot = slot;
        this.name = name;
        this.unit = unit;
        this.traits = List.of(traits);
    }

    @Override
    public String name() {
        return name;
    }

    public Unit unit() {
        return unit;
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isBuiltIn() {
        return slot != NOT_BUILT_IN;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Instrument that && getClass() == that.getClass() && ORDER.compare(this, that) == 0;
    }

    @Override
    public final int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
