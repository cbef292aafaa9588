package plaza.loadgen.report.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import plaza.loadgen.report.json.ReportWriter;

class TallyTest {
    private final Tally tally = new Tally();

    @Test
    void noSampleIsClippedOrRefused() {
        long dayMicros = Duration.ofDays(1).toNanos() / 1000;
        tally.record(Metric.RTT, -5);
        tally.record(Metric.RTT, dayMicros);
        tally.record(Metric.STALL_RUN, Long.MAX_VALUE);

        Tally copy = tally.copy();
        assertThat(copy.histogram(Metric.RTT).min()).isZero();
        assertThat(copy.histogram(Metric.RTT).max()).isCloseTo(86_400_000, within(86_400.0));
        assertThat(HistogramCodec.decode(HistogramCodec.encode(copy.histogram(Metric.STALL_RUN)), Unit.MILLISECONDS, 0))
                .hasValueSatisfying(decoded -> assertThat(decoded.max()).isGreaterThan(9e15));
    }

    @Test
    void anOpenSampleIsInTheHistogramAndCountedAsOpen() {
        tally.record(Metric.STALL_RUN, 1000);
        tally.recordOpen(Metric.STALL_RUN, 2000);

        Distribution stalls = tally.copy().histogram(Metric.STALL_RUN);
        assertThat(List.of(stalls.count(), stalls.open())).containsExactly(2L, 1L);
        assertThat(stalls.max()).isEqualTo(2.0);
    }

    @Test
    void theWorstTwentySurviveAMergeAndAllAreCountedAsAffected() {
        Tally other = new Tally();
        for (int id = 0; id < 100; id++) {
            (id % 2 == 0 ? tally : other)
                    .finish(new ClientRecord(id, "lossy", id, id == 3 ? 1 : 0, 0, ClientRecord.NOT_CLOSED));
        }
        tally.add(other);

        assertThat(tally.worstClients())
                .extracting(ClientRecord::id)
                .hasSize(20)
                .startsWith(3, 99, 98)
                .endsWith(81);
        assertThat(tally.count(Clients.AFFECTED)).isEqualTo(99);
    }

    @Test
    void aResetTallyIsLikeANewOne() {
        tally.add(Reports.troubled(2).build().total());
        tally.reset();

        assertThat(ReportWriter.write(Reports.of(tally))).isEqualTo(ReportWriter.write(Reports.of(new Tally())));
    }

    @Test
    void ratesAreByClientTime() {
        tally.addClientMicros(120_000_000);
        tally.rebuild(RebuildCause.DRIFT, RebuildReason.KEY_DIGEST);

        assertThat(tally.rate(Rate.REBUILDS_PER_CLIENT_MINUTE)).hasValue(0.5);
        assertThat(tally.rate(Rate.BYTES_PER_FRAME)).isEmpty();
    }

    @Test
    void recordingAllocatesNothingOnceTheHistogramHasGrown() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        int samples = 200_000;
        Metric hits = Metric.named("hit_latency", Unit.MILLISECONDS);
        Counter kills = Counter.named("kills");
        for (int i = 0; i <= Distribution.MOST_LISTED; i++) {
            tally.record(Metric.RTT, samples);
            tally.record(hits, samples);
        }
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int sample = 0; sample < samples; sample++) {
            tally.record(Metric.RTT, sample);
            tally.add(Counter.FRAMES, 1);
            tally.record(hits, sample);
            tally.add(kills, 1);
        }

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(samples);
    }
}
