package plaza.loadgen.report.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.json.Json;
import plaza.loadgen.report.threshold.Threshold;

/** Made-up reports for tests. */
public final class Reports {
    /** Names that mean something to a browser, a spreadsheet, an XML parser, a template or a terminal. */
    public static final List<String> AWKWARD_NAMES = List.of(
            "</script><img src=x>",
            "=1+1",
            "\033[31mred\n\007",
            "a,\"b\";@c ]]> &amp; {{title}} \uffff",
            "長い名前".repeat(12));

    public static final Instant START = Instant.parse("2030-01-31T12:00:00Z");

    private Reports() {}

    public static Run run() {
        return run(START, Map.of("world", "town"), null);
    }

    public static Run run(Instant startedAt, Map<String, String> workload, @Nullable Shard shard) {
        Schedule schedule = new Schedule(
                Duration.ofSeconds(2), Duration.ofSeconds(4), Duration.ofSeconds(20), Duration.ofSeconds(22));
        return new Run(
                "1.0.0",
                1,
                "ws://127.0.0.1:7700/",
                Run.Mode.LIVE,
                startedAt,
                schedule,
                new TreeMap<>(workload),
                Map.of("Recovery", "proven"),
                new Machine("Linux", "amd64", 2, "17", 1L << 30),
                shard);
    }

    /** One client that got a frame at each of these latencies, in a minute. */
    public static Tally frames(long... latenciesMicros) {
        Tally tally = new Tally();
        tally.add(Clients.REQUESTED, 1);
        tally.add(Clients.JOINED, 1);
        tally.addClientMicros(60_000_000);
        for (long latency : latenciesMicros) {
            tally.record(Metric.FRAME_LATENCY, latency);
            tally.add(Counter.FRAMES, 1);
            tally.add(Counter.BYTES, 700);
        }
        return tally;
    }

    public static Report of(Figures healthy) {
        return Report.builder(run()).cohort("healthy", healthy).build();
    }

    public static Report judged(Report report, String... thresholds) {
        return Threshold.judgeAll(
                Arrays.stream(thresholds).map(Threshold::parse).toList(), report);
    }

    /** What a server's statistics say when each of its ticks took the same time. */
    public static ObjectNode server(int ticks, long tickMicros) {
        Histogram tickTimes = new Histogram(3);
        tickTimes.recordValueWithCount(tickMicros, ticks);
        ObjectNode stats = Json.object()
                .put("ticks", ticks)
                .put("overruns", 0)
                .put("cpu_cores", 0.41)
                .put("cpu_us_per_frame", 20.5);
        stats.putObject("tick_time")
                .put("hdr", HistogramCodec.encode(Distribution.of(Unit.MILLISECONDS, tickTimes, 0)));
        stats.putObject("counters")
                .put("skipped_lag", 12)
                .put("skipped_socket", 900)
                .put("skipped_pool", 0);
        stats.putObject("pools")
                .putObject("frame")
                .put("budget_bytes", 1 << 28)
                .put("used_bytes", 0)
                .put("peak_bytes", 1 << 21)
                .put("refusals", 0);
        return stats;
    }

    /** A run with every part of a report filled, in which the clients of {@code slow} suffer. */
    public static Report.Builder troubled(int seconds) {
        Random random = new Random(1);
        Report.Builder report = Report.builder(run());
        Timeline timeline = new Timeline();
        for (int second = 0; second < seconds; second++) {
            Tally healthy = second(random, 90, 4000);
            Tally slow = second(random, 10, 30_000);
            slow.record(Metric.STALL_RUN, 200_000 + random.nextInt(2_000_000));
            slow.rebuild(RebuildCause.RESUME, RebuildReason.RECONNECT);
            slow.record(Metric.REBUILD_TIME, 100_000 + random.nextInt(80_000));
            Tally both = Tally.sumOf(List.of(healthy, slow));
            timeline.add(second * 1000L, (second + 1) * 1000L, 100, both);
            report.cohort("healthy", healthy).cohort("slow", slow).steady(second == 0 ? new Tally() : both);
        }
        Tally slow = joined(10);
        slow.recordOpen(Metric.STALL_RUN, 2_900_000);
        slow.addCloses(1013, 2);
        slow.finish(new ClientRecord(97, "slow", seconds, 0, 2_900_000, 1013));
        return report.cohort("healthy", joined(90))
                .cohort("slow", slow)
                .intervals(timeline.intervals())
                .server(ServerStats.of("ws://127.0.0.1:7700/", server(seconds * 20, 9000)))
                .generator(new GeneratorUsage(6.5, 0.3, 15, 1 << 26, 1 << 22, 1 << 28, 2, null))
                .note("The figures are made up.");
    }

    /** The troubled run, with each of {@link #AWKWARD_NAMES} as a cohort, a threshold and a warning. */
    public static Report awkward() {
        Report.Builder report = troubled(2);
        for (int i = 0; i < AWKWARD_NAMES.size(); i++) {
            String name = AWKWARD_NAMES.get(i);
            Tally tally = frames(1000, 2000);
            tally.add(Counter.DIVERGENCES, 1);
            tally.finish(new ClientRecord(i, name, 0, 1, 0, ClientRecord.NOT_CLOSED));
            report.cohort(name, tally).warning(name);
        }
        return judged(
                report.build(),
                AWKWARD_NAMES.stream().map(name -> name + ":divergences==0").toArray(String[]::new));
    }

    /** Ten seconds of a cohort of one client, which is frozen from 2.5 s to 6.5 s and is then closed. */
    public static Report.Builder frozenOnce(Report.Builder report, String cohort) {
        CohortTimelineRecorder timeline = new CohortTimelineRecorder(MetricSet.OF_PLAZA, 1);
        for (int second = 0; second < 10; second++) {
            Tally tally = new Tally();
            if (second == 6) {
                tally.record(Metric.FREEZE, 4_000_000);
                tally.addCloses(1013, 1);
            }
            timeline.add(second * 1000L, (second + 1) * 1000L, second < 6 ? 1 : 0, List.of(tally));
            report.cohort(cohort, tally);
        }
        SpanRecorder freezes = new SpanRecorder();
        freezes.record(2_500_000, 6_500_000);
        timeline.add(Metric.FREEZE, freezes.spans().orElseThrow());
        return report.cohort(cohort, frames(1000)).cohortTimeline(cohort, timeline.timeline());
    }

    private static Tally joined(int clients) {
        Tally tally = new Tally();
        tally.add(Clients.REQUESTED, clients);
        tally.add(Clients.JOINED, clients);
        return tally;
    }

    private static Tally second(Random random, int clients, long typicalMicros) {
        Tally tally = new Tally();
        tally.addClientMicros(clients * 1_000_000L);
        tally.add(Counter.FRAMES, clients * 20L);
        tally.add(Counter.BYTES, clients * 20L * (700 + random.nextInt(40)));
        for (int frame = 0; frame < clients * 20; frame++) {
            tally.record(Metric.FRAME_LATENCY, Math.round(typicalMicros * StrictMath.exp(random.nextGaussian() / 2)));
        }
        for (int ping = 0; ping < clients; ping++) {
            tally.record(Metric.RTT, 200 + random.nextInt(900));
            tally.record(Metric.INPUT_LATENCY, 100_000 + random.nextInt(50_000));
        }
        return tally;
    }
}
