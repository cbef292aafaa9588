package plaza.loadgen.experiment.measure.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

/** The second arm's tick always costs 10% more than the first's. Each test disturbs that in its own way. */
class PairedTicksTest {
    private final int[] ticks = new int[2];
    private int lastArm = -1;
    private long nowNanos;

    @Test
    void aDriftThatTheArmsShareCancelsOut() {
        assertThat(ratioWhenSlowedBy(arm -> 1 + ticks[arm])).isCloseTo(1.1, within(1e-9));
        assertThat(ticks[0]).isEqualTo(ticks[1]);
    }

    @Test
    void noTimedTickFindsItsOwnDataInTheCache() {
        PairedTicks paired = timeWhenSlowedBy(arm -> arm == lastArm ? 0.5 : 1);
        assertThat(paired.cost(0).cpuMillis()).isCloseTo(1, within(1e-9));
        assertThat(paired.cost(1).cpuMillis()).isCloseTo(1.1, within(1e-9));
    }

    @Test
    void theGainFromFollowingAnotherArmThroughTheSameTickCancelsOut() {
        assertThat(ratioWhenSlowedBy(arm -> ticks[1 - arm] > ticks[arm] ? 0.8 : 1))
                .isCloseTo(1.1, within(1e-9));
    }

    @Test
    void aPauseInSomeTicksOfOneArmMovesNothing() {
        assertThat(ratioWhenSlowedBy(arm -> arm == 1 && ticks[arm] % 5 == 0 ? 9 : 1))
                .isCloseTo(1.1, within(1e-9));
    }

    private double ratioWhenSlowedBy(IntToDoubleFunction factor) {
        PairedTicks paired = timeWhenSlowedBy(factor);
        return paired.cost(1).wallMillis() / paired.cost(0).wallMillis();
    }

    private PairedTicks timeWhenSlowedBy(IntToDoubleFunction factor) {
        PairedTicks paired = new PairedTicks(List.of(() -> tick(0, factor), () -> tick(1, factor)), List.of(1, 0));
        for (int i = 0; i < 3; i++) {
            paired.timeBothWays(() -> new TimeBudget(() -> nowNanos, nowNanos + 20, () -> false));
        }
        return paired;
    }

    private TickCost tick(int arm, IntToDoubleFunction factor) {
        double millis = (arm == 0 ? 1 : 1.1) * factor.applyAsDouble(arm);
        ticks[arm]++;
        lastArm = arm;
        nowNanos++;
        return new TickCost(millis, millis, 0);
    }
}
