package plaza.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.internal.http.StatsJson;
import plaza.loadgen.client.protocol.ClientState;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.report.render.terminal.Style;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.Progress;

class DashboardsTest {
    private long nowNanos;

    private RunDashboard dashboard(Style style, String... thresholds) {
        return new RunDashboard(
                "plaza loadgen", Stream.of(thresholds).map(Threshold::parse).toList(), style, () -> nowNanos);
    }

    private static Progress second(int second, long latencyMicros, List<String> cohortNames) {
        Tally tally = new Tally();
        tally.add(Counter.FRAMES, 200);
        tally.record(Metric.FRAME_LATENCY, latencyMicros);
        Map<String, Tally> cohorts = new LinkedHashMap<>();
        cohortNames.forEach(name -> cohorts.put(name, tally));
        return new Progress(
                Duration.ofSeconds(second),
                Duration.ofSeconds(100),
                Duration.ofSeconds(1),
                Map.of(ClientState.OPEN, 10, ClientState.JOINING, 2),
                3,
                tally,
                cohorts);
    }

    private static String words(Dashboard dashboard) {
        return String.join(" ", Layout.fit(dashboard.blocks(79), 79, 23)).replaceAll("\\s+", " ");
    }

    @Test
    void aRunShowsItsClientsRatesAndPercentilesOverTime() {
        RunDashboard dashboard = dashboard(new Style(false, true));
        dashboard.add(second(1, 0, List.of("healthy")));
        dashboard.add(second(2, 2000, List.of("healthy")));
        dashboard.add(second(3, 1000, List.of("healthy")));

        assertThat(words(dashboard))
                .contains("clients 10 open (3 paused), 2 joining")
                .contains("frame_latency 1 ms 1 ms 1 ms ▁▇▄")
                .contains("rtt - - -")
                .contains("frames 200 200 200 ▇▇▇");
    }

    @Test
    void theTimeLeftFollowsThePaceOfASimulation() {
        RunDashboard dashboard = dashboard(Style.PLAIN);
        dashboard.add(second(10, 1000, List.of("healthy")));
        nowNanos += 1_000_000_000;
        dashboard.add(second(20, 1000, List.of("healthy")));

        assertThat(words(dashboard)).contains("20% 20s of 1m40s, 8s left").doesNotContainPattern("[^ -~]");
    }

    @Test
    void thresholdsAreJudgedOnlyOnWhatIsKnownSoFar() {
        RunDashboard dashboard =
                dashboard(Style.PLAIN, "divergences==0", "frame_latency.p99<1ms", "rtt.p99<1s", "clients.stalled==0");
        dashboard.add(second(1, 2000, List.of("healthy")));

        assertThat(words(dashboard))
                .contains("divergences==0 0 holds")
                .contains("frame_latency.p99<1ms 2 ms FAILING")
                .contains("rtt.p99<1s no data clients.stalled==0 - judged at the end");
    }

    @ParameterizedTest
    @CsvSource({"79, 23", "39, 9", "199, 59", "0, 0"})
    void manyCohortsWithAwkwardNamesStayPlainAndWithinTheWindow(int columns, int rows) {
        RunDashboard dashboard = dashboard(new Style(true, true), "divergences==0");
        List<String> names =
                IntStream.range(0, 64).mapToObj(i -> "\033[2J群衆\n" + i).toList();
        IntStream.rangeClosed(1, 200).forEach(second -> dashboard.add(second(second, 1000, names)));

        assertThat(Layout.fit(dashboard.blocks(columns), columns, rows))
                .hasSize(rows)
                .allSatisfy(line -> {
                    assertThat(AttributedString.fromAnsi(line).columnLength()).isLessThanOrEqualTo(columns);
                    assertThat(line.replaceAll("\033\\[[\\d;]+m", "")).doesNotContainPattern("\\p{Cntrl}");
                });
    }

    @Test
    void aLongTableIsCutBeforeTheBlocksBelowIt() {
        List<List<String>> blocks = List.of(List.of("head", "a", "b", "c", "d"), List.of("last"));

        assertThat(Layout.fit(blocks, 20, 7)).containsExactly("head", "a", "b", "c", "d", "", "last");
        assertThat(Layout.fit(blocks, 20, 4)).containsExactly("head", "a", "  and 3 more", "last");
    }

    @Test
    void aServerShowsOnlyWhatHappenedSinceTheLastReading() {
        ServerDashboard dashboard = new ServerDashboard("ws://here/", reading(1000, 9.0, 900_000), Style.PLAIN);
        dashboard.add(reading(1400, 9.5, 900_000, 2000), Duration.ofSeconds(2));

        assertThat(dashboard.line()).isEqualTo("up 2s  7 sessions  200 frames/s  tick_time.p99 2 ms  0.25 cores");
        assertThat(words(dashboard)).contains("sessions 7 open, 2 parked").contains("tick_time 2 ms 2 ms 2 ms");
    }

    private static ServerStats reading(long frames, double cpuSeconds, long... tickMicros) {
        Histogram ticks = new Histogram(3);
        LongStream.of(tickMicros).forEach(ticks::recordValue);
        ObjectNode stats = JsonNodeFactory.instance.objectNode();
        stats.put("sessions", 7).put("sessions_parked", 2).put("cpu_seconds", cpuSeconds);
        stats.putObject("counters").put("frames_sent", frames);
        stats.set("tick_time", StatsJson.histogram(ticks));
        stats.set("tick_lateness", StatsJson.histogram(ticks));
        return ServerStats.of("", stats);
    }
}
