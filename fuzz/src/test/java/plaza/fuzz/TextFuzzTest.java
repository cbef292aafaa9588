package plaza.fuzz;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static plaza.fuzz.Refusals.unlessRefused;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.api.WorldSettings;
import plaza.engine.internal.Engine;
import plaza.engine.internal.EngineEnvironment;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.Units;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioCheck;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.worlds.TrajectoryWorld;
import plaza.loadgen.spec.worlds.trajectory.Trajectories;
import plaza.loadgen.spec.worlds.trajectory.TrajectoryFormat;

class TextFuzzTest {
    @TempDir
    static Path folder;

    static Stream<byte[]> trajectories() {
        return Stream.concat(
                utf8(
                        "780 1 8.46 3.59\n790 1 9.57 3.79\n781\t2\t13.64\t-5.8e0\n",
                        "Market square\r\n\r\n\"Frame\";ID;x (m);y (m);speed\r\n2;7;1,5;−2,25;0\r\n;;;\r\n1;7;1;2;0\r\n",
                        "# pos_y,pos_x,ped_id,frame_id\n-9999999,9999999,999999999999999,-1000000000\n0,0,-1,0\n"),
                Stream.of("0|1|2|3\n".getBytes(UTF_16)));
    }

    static Stream<byte[]> thresholds() {
        return utf8(
                "frame_latency.p99.9<50ms",
                "teleport:rebuilds == 0",
                "steady:bytes>=64KiB",
                "server.tick_time.max<=1m30s",
                "server.counters.frames_sent!=1e3",
                "generator.cpu_cores>0.5");
    }

    static Stream<byte[]> quantities() {
        return utf8("1d2h3m4.5s6ms7us8ns", "1.5 GiB", "0.05%", "-12.5e3", "9".repeat(30) + "." + "9".repeat(30) + "ms");
    }

    static Stream<byte[]> flags() {
        return utf8("healthy=90%,hidden", "FrameBytes=64KiB", "CloseStalledAfter=1m30s", "ws://[::1]:7700/a/b");
    }

    static Stream<byte[]> scenarios() {
        return utf8(
                """
                server: {world: crowd, entities: 5, radius: 1.5, tick-rate: 30, options: {Recovery: ack}}
                transport: udp
                stages: [{duration: 1s, clients: 2}, {duration: 1m}]
                cohorts:
                  healthy: 80%
                  mine:
                    like: lossy
                    link: {latency: 120ms, loss: 1%, bandwidth: 1KiB}
                    pause: {for: 8s, every: 40s, after: 1s}
                    slow: {read: 30%}
                    commands:
                      - {name: steer, rate: 10, arguments: {heading: {min: 0, max: 3, step: 0.1}}}
                      - {name: say, arguments: {line: [gg, "a b"], to: {min: 76561198000000001}}}
                thresholds: [divergences==0]
                """,
                "// note\n{\"clients\": 5, \"ramp\": \"1s\", \"duration\": \"2s\", \"seed\": 7, \"command_rate\": 0.5,}");
    }

    @MethodSource("trajectories")
    @FuzzTest
    void aTrajectoryFileIsServedOrRefused(byte[] input) throws IOException {
        Path file = Files.write(folder.resolve("walk.txt"), input);
        unlessRefused(() -> Trajectories.read(file, TrajectoryFormat.UNSTATED)).ifPresent(trajectories -> {
            EngineEnvironment none =
                    new EngineEnvironment(() -> 0, new SplittableRandom(1), warning -> {}, () -> {}, "");
            try (Engine engine = new Engine(
                    new TrajectoryWorld(trajectories), WorldSettings.defaults(), EngineOptions.defaults(), none)) {
                engine.tick(engine.nextTickNanos());
                assertThat(engine.snapshot(0).entities()).isPositive();
                for (int tick = 0; tick < 3; tick++) {
                    engine.tick(engine.nextTickNanos());
                }
            }
        });
    }

    @MethodSource("thresholds")
    @FuzzTest
    void aThresholdIsJudgedOrRefused(byte[] input) {
        unlessRefused(() -> Threshold.parse(new String(input, UTF_8)).check(MetricSet.BUILT_IN))
                .ifPresent(threshold -> {
                    assertThat(threshold.judge(SmallRun.ON_TCP.report()))
                            .isEqualTo(Threshold.parse(threshold.toString()).judge(SmallRun.ON_TCP.report()));
                });
    }

    @MethodSource("quantities")
    @FuzzTest
    void aQuantityReadsBackAsItIsWrittenOrIsRefused(byte[] input) {
        String text = new String(input, UTF_8);
        unlessRefused(() -> Units.parseDuration(text))
                .ifPresent(time -> assertThat(Units.parseDuration(Units.formatDuration(time)))
                        .isEqualTo(time));
        unlessRefused(() -> Units.parseSize(text))
                .ifPresent(size ->
                        assertThat(Units.parseSize(Units.formatSize(size))).isEqualTo(size));
        unlessRefused(() -> Units.parsePercent(text))
                .ifPresent(share -> assertThat(share).isFinite().isNotNegative());
        unlessRefused(() -> Numbers.parseDecimal(text))
                .ifPresent(number -> assertThat(number).isFinite());
        unlessRefused(() -> Numbers.parseWhole(text, -9, 9))
                .ifPresent(number -> assertThat(number).isBetween(-9L, 9L));
    }

    @MethodSource("flags")
    @FuzzTest
    void aMixAnOptionOrAUrlIsReadOrRefused(byte[] input) {
        String text = new String(input, UTF_8);
        unlessRefused(() -> Cohort.parseMix(text, List.of()))
                .ifPresent(mix -> assertThat(mix).isNotEmpty());
        unlessRefused(() -> EngineOptions.defaults().withAssignment(text))
                .ifPresent(options -> options.assignments()
                        .forEach(
                                each -> assertThat(options.withAssignment(each)).isEqualTo(options)));
        unlessRefused(() -> Target.parse(text)).ifPresent(target -> {
            assertThat(Target.parse(target.wholeUrl())).isEqualTo(target);
            assertThat(target.route("stats").host()).isEqualTo(target.host());
        });
    }

    @MethodSource("scenarios")
    @FuzzTest
    void aScenarioIsReadOrRefused(byte[] input) throws IOException {
        Path file = Files.write(folder.resolve("scenario.yaml"), input);
        byte[] welcome = SmallRun.ON_TCP.eventsOf(EventKind.DOWN).get(0).payload();
        unlessRefused(() -> {
            Scenario scenario = ScenarioFiles.read(file, Scenario.defaults());
            assertThat(scenario.workload().description()).containsKey("stages");
            assertThat(scenario.workload().stages().warmUp())
                    .isLessThan(scenario.workload().stages().total());
            ScenarioCheck.forTargets(
                    scenario, List.of(Target.parse("ws://127.0.0.1:1").over(scenario.transport())));
            scenario.workload()
                    .check(Welcome.read(new ByteReader().wrap(welcome, 1, welcome.length - 1))
                            .format()
                            .catalog()
                            .schema());
            return scenario;
        });
    }

    private static Stream<byte[]> utf8(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8));
    }
}
