package plaza.loadgen.report.compare;

import java.util.OptionalDouble;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Keyed;
import plaza.loadgen.report.model.Unit;

/** One figure in two runs. */
public record Change(Tolerance tolerance, OptionalDouble base, OptionalDouble candidate) {
    public enum Kind implements Keyed {
        /** Within the tolerance. */
        SAME,
        BETTER,
        WORSE,
        /** Not measured where it had to be, which counts as a regression: a gate must not pass on silence. */
        NO_DATA,
        /** A default figure that the base did not measure, or a custom one that was given no tolerance. */
        SKIPPED
    }

    public Kind kind() {
        if (!tolerance.hasLimit()) {
            return Kind.SKIPPED;
        }
        if (base.isEmpty() || candidate.isEmpty()) {
            return base.isPresent() || tolerance.asked() ? Kind.NO_DATA : Kind.SKIPPED;
        }
        double change = candidate.getAsDouble() - base.getAsDouble();
        if (tolerance.allows(base.getAsDouble(), change)) {
            return Kind.SAME;
        }
        boolean rose = change > 0;
        return rose == tolerance.path().moreIsBetter() ? Kind.BETTER : Kind.WORSE;
    }

    public boolean isRegression() {
        return kind() == Kind.WORSE || kind() == Kind.NO_DATA;
    }

    /** The change as a share of the base, unless a figure is missing or it rose from zero. */
    public OptionalDouble share() {
        if (base.isEmpty() || candidate.isEmpty()) {
            return OptionalDouble.empty();
        }
        double change = candidate.getAsDouble() - base.getAsDouble();
        double share = change == 0 ? 0 : change / base.getAsDouble();
        return Double.isFinite(share) ? OptionalDouble.of(share) : OptionalDouble.empty();
    }

    String metric() {
        return tolerance.path().toString();
    }

    Unit unit() {
        return tolerance.path().unit();
    }

    String describe() {
        return metric() + " went from " + describe(base) + " to " + describe(candidate) + " (tolerance: "
                + tolerance.describe() + ")";
    }

    private String describe(OptionalDouble value) {
        return value.isPresent() ? Amounts.format(value, unit()) : "no data";
    }
}
