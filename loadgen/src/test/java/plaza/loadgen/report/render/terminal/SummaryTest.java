package plaza.loadgen.report.render.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import plaza.loadgen.report.model.ClientTime;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.render.Table;

class SummaryTest {
    private static String words(Report report) {
        return Summary.of(report, Style.PLAIN).replaceAll("\\s+", " ");
    }

    @Test
    void theVerdictComesFirst() {
        Report report = Reports.of(Reports.frames(1000));

        assertThat(words(report))
                .startsWith("VALID 1 of 1 client joined; no divergence, no rebuild, no stall, no freeze.");
        assertThat(words(Reports.judged(report, "frames==1"))).startsWith("PASSED 1 threshold met.");
        assertThat(words(Reports.judged(report, "frames==2")))
                .startsWith("FAILED")
                .contains("frames==2 (measured: 1)");
        assertThat(words(Reports.troubled(1).partial(true).build())).startsWith("PARTIAL");
        assertThat(words(Report.builder(Reports.run()).invalid("Nobody joined.").build()))
                .startsWith("INVALID")
                .contains("Nobody joined.");
    }

    @Test
    void findingsNameTheCohortOfEachSymptom() {
        Tally healthy = new Tally();
        healthy.record(Metric.STALL_RUN, 1000);

        assertThat(words(Reports.troubled(8).cohort("healthy", healthy).build()))
                .contains("90% of 10 stalls were in 'slow'")
                .contains("All 8 rebuilds were in 'slow' (6 per client-minute), most often for reconnect");
    }

    @Test
    void findingsSetTheTroubledCohortAgainstTheRest() {
        Tally late = Reports.frames(900_000);
        late.addCloses(1013, 3);

        assertThat(words(Report.builder(Reports.run())
                        .cohort("healthy", Reports.frames(1000))
                        .cohort("closed", late)
                        .build()))
                .contains(
                        "All 3 closes with code 1013 were in 'closed': the session was stalled or parked for too long, or the server was draining.")
                .contains("Frames were slowest in 'closed': p99 is 900 ms there and at most 1 ms elsewhere.")
                .contains("No client in 'healthy' stalled, rebuilt, diverged or was closed.");
    }

    @Test
    void aRefusalMayMeanThatTheServerIsFull() {
        Tally refused = Reports.frames(1000);
        refused.addCloses(4003, 3);

        assertThat(words(Reports.of(refused))).contains("code 4003 were in 'healthy': the server was full");
    }

    @Test
    void aFreezeAndAShortfallShowThoughNothingStalled() {
        Tally frozen = Reports.frames(1000);
        frozen.record(Metric.FREEZE, 4_000_000);
        frozen.add(ClientTime.SERVED, 99_999);
        frozen.add(ClientTime.NO_FRAMES, 1);
        frozen.add(Counter.COMMANDS_LOST, 7);

        assertThat(words(Report.builder(Reports.run())
                        .cohort("frozen", frozen)
                        .cohort("other", Reports.frames(1000))
                        .build()))
                .contains("no stall, 1 freeze of up to 4 s. 99.9% of the load was served.")
                .contains("served 99.9% of the client time that was asked for; the longest freeze took 4 s")
                .contains("trouble commands_lost 7")
                .contains("frozen 1 99.9% 1 ms 1 4 s")
                .contains("The one freeze was in 'frozen'");
    }

    @Test
    void aReportThatLacksFreezesDoesNotSayThereWereNone() {
        Tally old = Reports.frames(1000);
        old.omit(Metric.FREEZE);

        assertThat(words(Reports.of(old))).doesNotContain("no freeze").contains("No data in this report: freeze.");
    }

    @Test
    void aPoolThatBoundNamesItsBudget() {
        ObjectNode stats = Reports.server(10, 1000);
        stats.withObject("/pools/frame").put("refusals", 3);

        assertThat(words(Report.builder(Reports.run())
                        .server(ServerStats.of("ws://a/", stats))
                        .build()))
                .contains("was reached 3 times, and frames were skipped. Raise FramePoolBudgetBytes.");
    }

    @Test
    void awkwardNamesStayPlainAndWithinEightyColumns() {
        assertThat(Summary.of(Reports.awkward(), new Style(false, true)).lines())
                .allSatisfy(line -> {
                    assertThat(Columns.width(line)).isLessThanOrEqualTo(80);
                    assertThat(line).doesNotContainPattern("\\p{Cntrl}");
                });
    }

    @Test
    void colourChangesNothingButColourAndThePlainStyleIsAscii() {
        Report report = Reports.judged(Reports.troubled(3).build(), "frames==0");
        String plain = Summary.of(report, Style.PLAIN);
        String coloured = Summary.of(report, new Style(true, false));

        assertThat(plain).containsPattern("#+").doesNotContainPattern("[^ -~\n]");
        assertThat(coloured).isNotEqualTo(plain);
        assertThat(coloured.replaceAll("\033\\[\\d+m", "")).isEqualTo(plain);
    }

    @Test
    void theBarsHoldEverySampleHoweverLongTheTail() {
        Distribution samples =
                Reports.frames(0, 1, 900, 50_000, 7_000_000, Long.MAX_VALUE).histogram(Metric.FRAME_LATENCY);
        List<Table.Row> bars =
                TextHistogram.of(Metric.FRAME_LATENCY, samples, Style.PLAIN).rows();

        assertThat(bars).hasSizeBetween(2, 7);
        assertThat(bars.stream()
                        .mapToInt(bar -> Integer.parseInt(bar.cells().get(1)))
                        .sum())
                .isEqualTo(6);
    }
}
