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
    void theLastTicksAreGivenExactlyAndNoMoreThanAreKept() {
        assertThat(schedule.tickMicrosAfter(0).getCount()).isZero();
        for (int micros = 1; micros <= 5000; micros++) {
            schedule.ran(schedule.dueNanos(), micros * 1000L);
        }

        assertThat(schedule.tickMicrosAfter(4997).getSum()).isEqualTo(4998 + 4999 + 5000);
        assertThat(schedule.tickMicrosAfter(-1).getMin()).isEqualTo(5000 - 4095);
        assertThat(schedule.tickMicrosAfter(Long.MAX_VALUE).getCount()).isZero();
    }

    @Test
    void afterALongStopTheScheduleGoesOnFromThePresentAndCountsWhatItLeftOut() {
        schedule.ran(2_060_000_000, 1000);

        assertThat(schedule.dueNanos()).isEqualTo(2_050_000_000);
        assertThat(schedule.missed()).isEqualTo(39);
        assertThat(schedule.latenessMicros().getMaxValue()).isCloseTo(2_010_000, withinPercentage(0.1));
    }
}
