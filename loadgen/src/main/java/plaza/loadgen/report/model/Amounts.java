package plaza.loadgen.report.model;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Writes figures down, the same in every locale. */
public final class Amounts {
    /** As many digits as a histogram keeps. */
    private static final MathContext SHOWN = new MathContext(3);

    private static final double LEAST_MILLIS_IN_MINUTES = 119_500;

    private static final List<String> SIZES = List.of("B", "KiB", "MiB", "GiB", "TiB");

    private Amounts() {}

    /** Keeps the three decimals that a report stores of a time or a rate. */
    public static double rounded(double value) {
        return Math.round(value * 1000) / 1000.0;
    }

    /** A figure for people: {@code 12.3 ms}, {@code 2.01 s}, {@code 16 min 40 s}, {@code 1.5 MiB}, {@code 5%}, {@code 20,000}. */
    public static String format(double value, Unit unit) {
        return switch (unit) {
            case MILLISECONDS -> time(value);
            case BYTES -> size(value);
            case SHARE -> number(value * 100) + "%";
            case ENTITIES, NUMBER -> number(value);
        };
    }

    /** The same, or a dash for a figure that is missing. */
    public static String format(OptionalDouble value, Unit unit) {
        return value.isPresent() ? format(value.getAsDouble(), unit) : "-";
    }

    /** A share that is rounded down, so that a shortfall never reads as 100%. */
    public static String shareRoundedDown(double share) {
        return format(Math.floor(share * 1000) / 1000, Unit.SHARE);
    }

    /** A duration: to three digits, or from two minutes up to the second. */
    public static String format(Duration duration) {
        return format(duration.toMillis(), Unit.MILLISECONDS);
    }

    /** A count with commas between its thousands. */
    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** A count and what it counts: {@code 1 stall}, {@code 2 stalls}. */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** A figure for programs: all its digits, with no exponent and no separator. */
    public static String exact(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }

    private static String number(double value) {
        return Math.abs(value) >= 100
                ? count(Math.round(value))
                : BigDecimal.valueOf(value).round(SHOWN).stripTrailingZeros().toPlainString();
    }

    private static String time(double millis) {
        if (Math.abs(millis) < LEAST_MILLIS_IN_MINUTES) {
            return Math.abs(millis) < 999.5 ? number(millis) + " ms" : number(millis / 1000) + " s";
        }
        long seconds = Math.round(Math.abs(millis) / 1000);
        return (millis < 0 ? "-" : "")
                + (part(seconds / 3600, "h") + part(seconds / 60 % 60, "min") + part(seconds % 60, "s")).strip();
    }

    private static String part(long amount, String unit) {
        return amount == 0 ? "" : count(amount) + " " + unit + " ";
    }

    private static String size(double bytes) {
        int power = 0;
        double scaled = bytes;
        while (Math.abs(scaled) >= 1024 && power < SIZES.size() - 1) {
            scaled /= 1024;
            power++;
        }
        return number(scaled) + " " + SIZES.get(power);
    }
}
