package plaza.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class TickScheduleTest {
    private final TickSchedule schedule = new TickSchedule(50_000_000);

    @Test
    void aShortDelayIsMadeGoodWithNoTickMissed() {
        schedule.ran(170_000_000, 1000);

        assertThat(schedule.dueNanos()).isEqualTo(100_000_000);
        assertThat(schedule.overruns()).isOne();
        assertThat(schedule.missed()).isZero();
    }

    @Test
    void afterALongStopTheScheduleGoesOnFromThePresentAndCountsWhatItLeftOut() {
        schedule.ran(2_060_000_000, 1000);

        assertThat(schedule.dueNanos()).isEqualTo(2_050_000_000);
        assertThat(schedule.missed()).isEqualTo(39);
        assertThat(schedule.latenessMicros().getMaxValue()).isCloseTo(2_010_000, withinPercentage(0.1));
    }
}
