package plaza.loadgen.report.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpanRecorderTest {
    private static long total(Spans spans) {
        return spans.clientMicros().stream().mapToLong(Long::longValue).sum();
    }

    @Test
    void aSpanIsInEverySlotThatItCovers() {
        SpanRecorder recorder = new SpanRecorder();
        recorder.record(400_000, 1_100_000);
        recorder.record(500_000, 600_000);

        assertThat(recorder.spans())
                .contains(new Spans(
                        250L,
                        List.of(0L, 100_000L, 350_000L, 250_000L, 100_000L),
                        new TimeRange(400L, 1100L),
                        new TimeRange(400L, 1100L)));
    }

    @Test
    void timeBeforeTheStartIsLeftOut() {
        SpanRecorder recorder = new SpanRecorder();
        recorder.record(-9000, -1000);
        assertThat(recorder.spans()).isEmpty();

        recorder.record(-9000, 1000);
        assertThat(recorder.spans().map(Spans::clientMicros)).contains(List.of(1000L));
    }

    @ParameterizedTest
    @ValueSource(longs = {3_000, 61_000, 1_200_000, 86_400_000})
    void shardsOfAnyLengthKeepAllTheTimeAndTheLongestSpanInBoundedRoom(long runMillis) {
        Random random = new Random(runMillis);
        SpanRecorder sum = new SpanRecorder();
        List<TimeRange> all = new ArrayList<>();
        for (long laterMillis : new long[] {0, 7, 1300}) {
            SpanRecorder shard = new SpanRecorder();
            for (int i = 0; i < 50; i++) {
                long startMillis = random.nextLong(runMillis);
                TimeRange span = new TimeRange(startMillis, startMillis + 1 + random.nextLong(runMillis / 2));
                shard.record(span.startMillis() * 1000, span.endMillis() * 1000);
                all.add(span.shiftedBy(laterMillis));
            }
            sum.add(shard.spans().orElseThrow(), laterMillis);
        }

        Spans spans = sum.spans().orElseThrow();

        assertThat(spans.clientMicros()).hasSizeLessThanOrEqualTo(Timeline.MAX_INTERVALS);
        assertThat(total(spans))
                .isEqualTo(
                        1000 * all.stream().mapToLong(TimeRange::lengthMillis).sum());
        assertThat(spans.longest()).isEqualTo(Collections.max(all, Comparator.comparing(TimeRange::lengthMillis)));
        assertThat(spans.extent())
                .isEqualTo(new TimeRange(
                        all.stream().mapToLong(TimeRange::startMillis).min().orElseThrow(),
                        all.stream().mapToLong(TimeRange::endMillis).max().orElseThrow()));
    }
}
