package plaza.loadgen.report.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static List<Interval> seconds(int count, long jitterMillis) {
        Timeline timeline = new Timeline();
        Tally second = Reports.frames(1000);
        for (long i = 0; i < count; i++) {
            timeline.add(i * 1000 + jitterMillis, (i + 1) * 1000 + jitterMillis, 10, second);
        }
        return timeline.intervals();
    }

    @Test
    void aLongRunKeepsEverySampleInABoundedNumberOfIntervals() {
        List<Interval> intervals = seconds(7200, 0);

        assertThat(intervals).hasSize(225).allSatisfy(interval -> {
            assertThat(interval.count(Counter.FRAMES)).isEqualTo(32);
            assertThat(interval.histogram(Metric.FRAME_LATENCY).count()).isEqualTo(32);
            assertThat(interval.connected()).isEqualTo(10);
        });
    }

    @Test
    void aDayTakesNoMoreIntervalsThanTwoHours() {
        Timeline timeline = new Timeline();
        Tally minute = Reports.frames(1000);
        for (long millis = 0; millis < 86_400_000; millis += 60_000) {
            timeline.add(millis, millis + 60_000, 10, minute);
        }
        List<Interval> intervals = timeline.intervals();

        assertThat(intervals).hasSize(169);
        assertThat(intervals.stream()
                        .mapToLong(interval -> interval.count(Counter.FRAMES))
                        .sum())
                .isEqualTo(1440);
    }

    @Test
    void aFinishedIntervalTakesRoomOnlyForTheValuesThatItHas() {
        assertThat(seconds(300, 0).subList(0, 149))
                .allSatisfy(interval -> assertThat(interval.histogram(Metric.FRAME_LATENCY)
                                .toHistogram()
                                .getEstimatedFootprintInBytes())
                        .isLessThan(1024));
    }

    @Test
    void shardsAddUpSlotBySlotThoughTheirTimersDifferAndOneEndsEarly() {
        List<Interval> sum = Timeline.sideBySide(List.of(seconds(400, 0), seconds(100, 30)));

        assertThat(sum).hasSize(200);
        assertThat(List.of(sum.get(49).connected(), sum.get(49).count(Counter.FRAMES)))
                .containsExactly(20L, 4L);
        assertThat(List.of(sum.get(50).connected(), sum.get(50).count(Counter.FRAMES)))
                .containsExactly(10L, 2L);
    }
}
