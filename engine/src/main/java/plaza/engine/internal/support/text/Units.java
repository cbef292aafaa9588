package plaza.engine.internal.support.text;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import plaza.engine.text.InputException;

/** The one grammar for quantities: {@code 250ms}, {@code 1m30s}, {@code 64KiB}, {@code 5%}. */
public final class Units {
    /** Digits are bounded so that no input makes the exact arithmetic slow. */
    private static final String NUMBER = "(\\d{1,30}(?:\\.\\d{1,30})?|\\.\\d{1,30})";

    private static final Pattern BARE_NUMBER = Pattern.compile(NUMBER);
    private static final Pattern DURATION_PART = Pattern.compile(NUMBER + "\\h*(\\p{L}+)\\h*");
    private static final Pattern SIZE = Pattern.compile(NUMBER + "\\h*([a-z]*)");
    private static final Pattern PERCENT = Pattern.compile(NUMBER + "\\h*%");

    private static final long KIB = 1L << 10;
    private static final long MIB = 1L << 20;
    private static final long GIB = 1L << 30;
    private static final long MICROSECOND_NANOS = 1_000;
    private static final long MILLISECOND_NANOS = 1_000_000;
    private static final long SECOND_NANOS = 1_000_000_000;
    private static final long MINUTE_NANOS = 60 * SECOND_NANOS;
    private static final long HOUR_NANOS = 60 * MINUTE_NANOS;
    private static final long DAY_NANOS = 24 * HOUR_NANOS;

    /** Callers add a few durations to a reading of the nanosecond clock, and that sum must not overflow. */
    private static final BigDecimal MAX_DURATION_NANOS = BigDecimal.valueOf(3650 * DAY_NANOS);

    private Units() {}

    /** A duration from zero to 3650 days, with its units from largest to smallest. Only zero may go without a unit. */
    public static Duration parseDuration(String text) {
        String duration = normalise(text);
        if (BARE_NUMBER.matcher(duration).matches()) {
            if (new BigDecimal(duration).signum() == 0) {
                return Duration.ZERO;
            }
            throw mistake(
                    text, "needs a unit. Write " + duration + "s for seconds or " + duration + "ms for milliseconds.");
        }
        BigDecimal nanos = sumOfParts(text, duration);
        if (nanos.compareTo(MAX_DURATION_NANOS) > 0) {
            throw mistake(text, "is too long. The longest duration is 3650d.");
        }
        if (nanos.stripTrailingZeros().scale() > 0) {
            throw mistake(text, "is not a whole number of nanoseconds. Use fewer decimals.");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    /** A number of bytes, written plainly or in KiB, MiB or GiB. */
    public static long parseSize(String text) {
        Matcher size = SIZE.matcher(normalise(text));
        if (!size.matches()) {
            throw notASize(text);
        }
        String number = size.group(1);
        String unit = size.group(2);
        long unitBytes = switch (unit) {
            case "", "b" -> 1;
            case "kib" -> KIB;
            case "mib" -> MIB;
            case "gib" -> GIB;
            case "k", "kb", "m", "mb", "g", "gb" ->
                throw mistake(
                        text,
                        "could mean powers of 1000 or of 1024. Write " + number + Character.toUpperCase(unit.charAt(0))
                                + "iB, or plain bytes.");
            default -> throw notASize(text);
        };
        BigDecimal bytes = new BigDecimal(number).multiply(BigDecimal.valueOf(unitBytes));
        if (bytes.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            throw mistake(text, "is too large a size. Write one like 64KiB or 2GiB.");
        }
        if (bytes.stripTrailingZeros().scale() > 0) {
            throw mistake(text, "is not a whole number of bytes. Use a smaller unit.");
        }
        return bytes.longValue();
    }

    /** A percentage as a fraction: {@code 5%} is 0.05. It may exceed 100%, so a caller that wants a share checks. */
    public static double parsePercent(String text) {
        String percent = normalise(text);
        Matcher matcher = PERCENT.matcher(percent);
        if (matcher.matches()) {
            return new BigDecimal(matcher.group(1)).movePointLeft(2).doubleValue();
        }
        if (!BARE_NUMBER.matcher(percent).matches()) {
            throw mistake(text, "is not a percentage. Write one like 5% or 0.5%.");
        }
        BigDecimal number = new BigDecimal(percent);
        if (number.signum() == 0) {
            return 0;
        }
        String asFraction = number.compareTo(BigDecimal.ONE) < 0
                ? ", or " + formatPercent(number.doubleValue()) + " if it is a fraction"
                : "";
        throw mistake(text, "needs a percent sign. Write " + percent + "%" + asFraction + ".");
    }

    /** The short form that {@link #parseDuration} reads back exactly. */
    public static String formatDuration(Duration duration) {
        if (duration.isNegative()) {
            return "-" + formatDuration(duration.negated());
        }
        if (duration.isZero()) {
            return "0s";
        }
        if (duration.toSeconds() == 0) {
            int nanos = duration.toNanosPart();
            if (nanos >= MILLISECOND_NANOS) {
                return decimal(nanos, 6) + "ms";
            }
            return nanos >= MICROSECOND_NANOS ? decimal(nanos, 3) + "us" : nanos + "ns";
        }
        long secondsAsNanos = duration.toSecondsPart() * SECOND_NANOS + duration.toNanosPart();
        return (duration.toHours() == 0 ? "" : duration.toHours() + "h")
                + (duration.toMinutesPart() == 0 ? "" : duration.toMinutesPart() + "m")
                + (secondsAsNanos == 0 ? "" : decimal(secondsAsNanos, 9) + "s");
    }

    /** The size in the largest unit that divides it, which {@link #parseSize} reads back exactly. */
    public static String formatSize(long bytes) {
        if (bytes == 0 || bytes % KIB != 0) {
            return bytes + "B";
        }
        if (bytes % GIB == 0) {
            return bytes / GIB + "GiB";
        }
        return bytes % MIB == 0 ? bytes / MIB + "MiB" : bytes / KIB + "KiB";
    }

    /** A fraction as the percentage that {@link #parsePercent} reads. */
    public static String formatPercent(double fraction) {
        return BigDecimal.valueOf(fraction)
                        .movePointRight(2)
                        .stripTrailingZeros()
                        .toPlainString() + "%";
    }

    private static BigDecimal sumOfParts(String text, String duration) {
        Matcher part = DURATION_PART.matcher(duration);
        BigDecimal nanos = BigDecimal.ZERO;
        long previousUnitNanos = Long.MAX_VALUE;
        int position = 0;
        do {
            if (!part.region(position, duration.length()).lookingAt()) {
                throw notADuration(text);
            }
            long unitNanos = unitNanos(text, part.group(2));
            if (unitNanos >= previousUnitNanos) {
                throw mistake(text, "has its units out of order. Put the largest first, as in 1m30s.");
            }
            nanos = nanos.add(new BigDecimal(part.group(1)).multiply(BigDecimal.valueOf(unitNanos)));
            previousUnitNanos = unitNanos;
            position = part.end();
        } while (position < duration.length());
        return nanos;
    }

    private static long unitNanos(String text, String unit) {
        return switch (unit) {
            case "ns" -> 1;
            case "us", "µs", "μs" -> MICROSECOND_NANOS;
            case "ms" -> MILLISECOND_NANOS;
            case "s", "sec" -> SECOND_NANOS;
            case "m", "min" -> MINUTE_NANOS;
            case "h" -> HOUR_NANOS;
            case "d" -> DAY_NANOS;
            default -> throw notADuration(text);
        };
    }

    private static String normalise(String text) {
        String normal = text.strip().toLowerCase(Locale.ROOT);
        if (normal.startsWith("-")) {
            throw mistake(text, "is negative. Give zero or more.");
        }
        return normal;
    }

    private static String decimal(long unscaled, int decimals) {
        return BigDecimal.valueOf(unscaled, decimals).stripTrailingZeros().toPlainString();
    }

    private static InputException notADuration(String text) {
        return mistake(text, "is not a duration. Write one like 250ms, 1.5s or 1m30s (units: ns, us, ms, s, m, h, d).");
    }

    private static InputException notASize(String text) {
        return mistake(text, "is not a size. Write one like 512, 64KiB, 256MiB or 1GiB.");
    }

    private static InputException mistake(String text, String problem) {
        return new InputException(PlainText.quoted(text) + " " + problem);
    }
}
