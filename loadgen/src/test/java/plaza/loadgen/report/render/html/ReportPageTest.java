package plaza.loadgen.report.render.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.model.Timeline;

class ReportPageTest {
    private static final Report FROZEN =
            Reports.frozenOnce(Report.builder(Reports.run()), "tabs").build();

    /** The points of a chart's first line, without those at which it is a gap. */
    private static SortedMap<Double, Double> pointsOf(List<Chart> charts, String title) throws IOException {
        Chart chart = charts.stream()
                .filter(one -> one.title().equals(title))
                .findAny()
                .orElseThrow();
        JsonNode line = new ObjectMapper()
                .readTree(String.valueOf(chart.model().get("data")))
                .at("/lines/0");
        SortedMap<Double, Double> points = new TreeMap<>();
        for (int i = 0; i < line.path("x").size(); i++) {
            if (line.path("y").get(i).isNumber()) {
                points.put(
                        line.path("x").get(i).asDouble(), line.path("y").get(i).asDouble());
            }
        }
        return points;
    }

    @Test
    void aFreezeIsDrawnFromItsStartToItsEnd() throws IOException {
        SortedMap<Double, Double> bars = pointsOf(CohortCharts.of(FROZEN), "Clients frozen");

        assertThat(bars).containsEntry(2500.0, 0.0).containsEntry(22_000.0, 0.0);
        assertThat(bars.subMap(2501.0, 22_000.0))
                .hasSize(16)
                .containsKey(6500.0)
                .allSatisfy((end, clients) -> assertThat(clients).isOne());
    }

    @Test
    void withoutTimelinesAStallIsDrawnAcrossTheIntervalsThatItMustHaveCovered() throws IOException {
        Timeline timeline = new Timeline();
        for (long second = 0; second < 10; second++) {
            Tally tally = new Tally();
            if (second == 6) {
                tally.record(Metric.STALL_RUN, 3_500_000);
            }
            timeline.add(second * 1000, (second + 1) * 1000, 1, tally);
        }
        Report report = Report.builder(Reports.run())
                .cohort("tabs", new Tally())
                .intervals(timeline.intervals())
                .build();

        assertThat(pointsOf(TimelineCharts.of(report), "stall_run")).containsOnlyKeys(4000.0, 5000.0, 6000.0, 7000.0);
        assertThat(ReportPage.render(report))
                .contains("does not hold each cohort over time")
                .doesNotContain("Clients frozen");
    }

    @Test
    void aChartThatIsZeroThroughoutIsOnlyNamed() {
        assertThat(ReportPage.render(FROZEN))
                .contains("<b>Clients frozen</b>", "Zero throughout, and so not charted: Clients stalled, ")
                .doesNotContain("<b>Clients stalled</b>");
    }
}
