package plaza.loadgen.spec.workload;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.Units;
import plaza.engine.text.InputException;

/** How many new clients come in a second. */
public record ArrivalRate(@JsonValue double perSecond) {
    public static final ArrivalRate ZERO = new ArrivalRate(0);

    private static final int MAX_PER_SECOND = 1_000_000;

    /** Enough to give back any rate that was typed, without the noise of a division. */
    private static final MathContext DIGITS = new MathContext(12);

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public ArrivalRate {
        if (!(perSecond >= 0 && perSecond <= MAX_PER_SECOND)) {
            throw new InputException(
                    "An arrival rate is from 0 to " + MAX_PER_SECOND + " a second. Give one like 50/s or 300/m.");
        }
    }

    /** Reads {@code 50/s}, {@code 300/m} or {@code 1/10s}. A number alone is for a second. */
    public static ArrivalRate parse(String text) {
        String[] sides = text.split("/", 2);
        String per = sides.length == 1 ? "s" : sides[1].strip();
        Duration time = Units.parseDuration(per.matches("\\p{L}+") ? "1" + per : per);
        return new ArrivalRate(Numbers.parseDecimal(sides[0].strip()) / (time.toNanos() / 1e9));
    }

    /** Such as "50/s", or "20/m" for less than one a second. */
    @Override
    public String toString() {
        if (perSecond == 0 || perSecond >= 1) {
            return digits(perSecond) + "/s";
        }
        return perSecond * 60 >= 1 ? digits(perSecond * 60) + "/m" : digits(perSecond * 3600) + "/h";
    }

    private static String digits(double count) {
        return new BigDecimal(count, DIGITS).stripTrailingZeros().toPlainString();
    }
}
