package plaza.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import plaza.engine.capture.CaptureSettings;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.capture.RunRecorder;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** A real run of one client, short enough to be a seed. Each event is a step whose kind is the event's. */
record SmallRun(Map<String, String> facts, List<Step> events, Report report) {
    static final ServerSpec SERVER =
            ServerSpec.defaults().withWorld("crowd").withEntities(4).withTickRateHz(5);
    static final ServerSpec GAME_SERVER = ServerSpec.defaults()
            .withWorld("class:" + SmallGame.class.getName())
            .withTickRateHz(5);
    static final SmallRun ON_TCP = of(SERVER, "teleport", Transport.TCP);
    static final SmallRun ON_UDP = of(SERVER, "teleport", Transport.UDP);
    static final SmallRun GAME_ON_TCP = of(GAME_SERVER, "healthy", Transport.TCP);
    static final SmallRun GAME_ON_UDP = of(GAME_SERVER, "healthy", Transport.UDP);

    /** The server of a capture with these facts. Any world that is not the game counts as the plain one. */
    static ServerSpec serverOf(Map<String, String> facts) {
        return GAME_SERVER.world().equals(facts.get(CaptureMetadata.WORLD)) ? GAME_SERVER : SERVER;
    }

    List<Step> eventsOf(EventKind kind) {
        return events.stream().filter(step -> step.kind() == kind.ordinal()).toList();
    }

    private static SmallRun of(ServerSpec server, String cohort, Transport transport) {
        Workload workload = Workload.defaults()
                .withStages(Stages.of(1, Duration.ZERO, Duration.ofMillis(1500)))
                .withCohorts(List.of(Cohort.builtIn(cohort, 1)));
        try {
            Path file = Files.createTempFile("plaza", ".capture");
            try {
                return read(file, record(new Scenario(server, workload, transport, List.of()), file));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Report record(Scenario scenario, Path file) {
        CaptureSettings settings = CaptureSettings.of(file)
                .withFacts(RunMetadata.of(scenario, true))
                .withFacts(Map.of(CaptureMetadata.SOURCE, CaptureMetadata.SIMULATE));
        return RunRecorder.record(
                new CaptureWriter(settings, CaptureWriter.WhenBehind.WAIT, System.err::println),
                ClientHooks.NONE,
                witness -> Simulation.run(
                        Worlds.create(scenario.server()),
                        scenario.server(),
                        scenario.workload(),
                        scenario.transport(),
                        witness,
                        Supervisor.NONE));
    }

    private static SmallRun read(Path file, Report report) {
        List<Step> events = new ArrayList<>();
        long[] lastNanos = {0};
        try (CaptureReader capture = CaptureReader.open(file)) {
            capture.forEach(event -> {
                events.add(new Step(
                        event.kind().ordinal(),
                        event.client(),
                        Step.delayBetween(lastNanos[0], event.nanos()),
                        Arrays.copyOfRange(event.bytes(), event.offset(), event.offset() + event.length())));
                lastNanos[0] = event.nanos();
            });
            Map<String, String> facts = new LinkedHashMap<>(capture.facts());
            // Dozens of options would take most of the mutations, and one is enough to reach their parser.
            facts.keySet().removeIf(name -> name.startsWith(CaptureMetadata.OPTION) && !name.endsWith("Recovery"));
            return new SmallRun(facts, events, report);
        }
    }
}
