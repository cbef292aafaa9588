package plaza.loadgen.run.simulated;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import plaza.engine.api.Admission;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.capture.RunRecorder;
import plaza.loadgen.capture.replay.ReplayScripts;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

class SimulatedLoginsTest {
    private static final Workload WORKLOAD =
            Workload.defaults().withStages(Stages.of(3, Duration.ofMillis(300), Duration.ofSeconds(12)));

    /** Answers each login on an executor, or with none after three ticks, and notes the tick of each join. */
    private static final class Gate implements World {
        final List<Long> joinTicks = new ArrayList<>();

        private final Executor elsewhere;
        private final Map<Long, Runnable> answersByTick = new HashMap<>();

        Gate(Executor elsewhere) {
            this.elsewhere = elsewhere;
        }

        @Override
        public Schema declare(WorldSettings settings) {
            return Schema.of("gate", Space.of(0, 0, 9, 9, 1), EntityType.of("guest"));
        }

        @Override
        public void admit(Scene scene, Session session) {
            Admission admission = session.defer();
            Runnable answer = () -> admission.accept(() -> {
                joinTicks.add(scene.tick());
                scene.spawn(EntityType.of("guest"), 0, 0);
                session.observeAll();
            });
            if (elsewhere == null) {
                answersByTick.put(scene.tick() + 3, answer);
            } else {
                elsewhere.execute(answer);
            }
        }

        @Override
        public void tick(Scene scene) {
            answersByTick.getOrDefault(scene.tick(), () -> {}).run();
        }
    }

    @Test
    void aWorldThatAnswersFromItsTicksIsRepeatable() {
        Gate gate = new Gate(null);
        assertThat(run(gate, ClientHooks.NONE).warnings()).noneMatch(warning -> warning.contains("repeated"));
        assertThat(gate.joinTicks).hasSize(3);
    }

    @Test
    void aRunWhoseLoginsAnotherThreadAnswersSaysSoAndItsReplayKeepsTheirTicks(@TempDir Path folder) {
        Path file = folder.resolve("logins.capture");
        Gate slow = new Gate(CompletableFuture.delayedExecutor(200, TimeUnit.MILLISECONDS));
        Report recorded = RunRecorder.record(
                new CaptureWriter(
                        CaptureSettings.of(file).withFacts(RunMetadata.of(WORKLOAD, Map.of())),
                        CaptureWriter.WhenBehind.WAIT,
                        warning -> {}),
                ClientHooks.NONE,
                hooks -> run(slow, hooks));
        assertThat(recorded.warnings()).anyMatch(warning -> warning.contains("cannot be repeated"));
        assertThat(slow.joinTicks).hasSize(3);

        for (int millis : new int[] {0, 400}) {
            Gate other = new Gate(CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS));
            try (CaptureReader capture = CaptureReader.open(file)) {
                assertThat(run(other, new ReplayScripts(capture, 1, false, List.of()))
                                .warnings())
                        .noneMatch(warning -> warning.contains("repeated"));
            }
            assertThat(other.joinTicks).isEqualTo(slow.joinTicks);
        }
    }

    private static Report run(World world, ClientHooks hooks) {
        return Simulation.run(world, ServerSpec.defaults(), WORKLOAD, Transport.WS, hooks, Supervisor.NONE);
    }
}
