package plaza.loadgen.capture;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.options.EngineOptions;
import plaza.engine.text.InputException;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.report.json.PlanJson;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.run.ServerAccount;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.PlannedLoad;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Puts a run's server and load into a capture's facts, and gets them back. */
public final class RunMetadata {
    /** Starts the name of each line of the report's description of the load. */
    public static final String LOAD = "load.";
    /** Why the run's own report was not valid. */
    public static final String INVALID = "invalid";

    /** How many logins the clients had, if they had any. */
    public static final String LOGINS = "logins";

    public static final String TRANSPORT = "transport";
    public static final String TARGET = "target";

    /** Starts the name of each cohort, whose share is the value. */
    private static final String COHORT = "cohort.";

    /** The report's {@code run.plan}, as JSON. */
    private static final String PLAN = "plan";

    private static final String CLIENTS = "clients";
    private static final String CLIENT_SEED = "client_seed";
    private static final String RAMP_NANOS = "ramp_nanos";
    private static final String PLANNED_NANOS = "planned_nanos";
    private static final String WORLD_CHECKSUM = "world_crc32c";

    private static final String COUNTS_COMMANDS = "counts_commands";
    private static final String VIEWLESS_MICROS = "viewless_micros";

    private RunMetadata() {}

    /** What the run's servers told of their sessions. */
    public static ServerAccount accountOf(Map<String, String> facts) {
        return new ServerAccount(
                facts.containsKey(COUNTS_COMMANDS), number(facts, VIEWLESS_MICROS, 0, Long.MAX_VALUE, 0));
    }

    public static Map<String, String> of(ServerSpec server) {
        Map<String, String> facts =
                CaptureMetadata.ofServer(server.world(), Worlds.settingsOf(server), server.options());
        checksumOf(server.world()).ifPresent(checksum -> facts.put(WORLD_CHECKSUM, checksum));
        return facts;
    }

    public static Map<String, String> of(Scenario scenario, boolean hasOwnServer) {
        Map<String, String> facts = of(scenario.workload(), scenario.workload().description());
        facts.put(PLAN, PlanJson.print(scenario.workload().plan()));
        if (hasOwnServer) {
            facts.put(TRANSPORT, Names.of(scenario.transport()));
            facts.putAll(of(scenario.server()));
        }
        return facts;
    }

    public static Map<String, String> of(Workload workload, Map<String, String> description) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(CLIENTS, Integer.toString(workload.stages().clients()));
        facts.put(CLIENT_SEED, Long.toString(workload.seed()));
        facts.put(RAMP_NANOS, Long.toString(workload.stages().ramp().toNanos()));
        facts.put(PLANNED_NANOS, Long.toString(workload.stages().total().toNanos()));
        if (!workload.logins().isEmpty()) {
            facts.put(LOGINS, Integer.toString(workload.logins().size()));
        }
        workload.cohorts().forEach(cohort -> facts.put(COHORT + cohort.name(), Double.toString(cohort.weight())));
        description.forEach((name, value) -> facts.put(LOAD + name, value));
        return facts;
    }

    /** What is known only when a run is over, such as the options of somebody else's server. */
    static Map<String, String> of(Report report) {
        Run run = report.run();
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(
                CaptureMetadata.ELAPSED_NANOS,
                Long.toString(run.schedule().elapsed().toNanos()));
        facts.put(TARGET, run.target());
        run.workload().forEach((name, value) -> facts.put(LOAD + name, value));
        PlannedLoad plan = run.plan();
        if (plan != null) {
            facts.put(PLAN, PlanJson.print(plan));
        }
        run.options().forEach((name, value) -> facts.put(CaptureMetadata.OPTION + name, value));
        if (report.total().has(Counter.COMMANDS_LOST)) {
            facts.put(COUNTS_COMMANDS, "true");
        }
        facts.put(
                VIEWLESS_MICROS,
                Long.toString(ServerAccount.of(report.servers()).viewlessMicros()));
        if (report.partial()) {
            facts.put(CaptureMetadata.INTERRUPTED, "true");
        }
        if (!report.valid()) {
            facts.put(INVALID, String.join(" ", report.invalidReasons()));
        }
        return facts;
    }

    /** What the recorded clients did on purpose. A server's capture does not know, nor does one of release 1.0. */
    public static @Nullable PlannedLoad planOf(Map<String, String> facts) {
        String plan = facts.get(PLAN);
        try {
            return plan == null ? null : PlanJson.parse(plan);
        } catch (InputException mistake) {
            throw mistake.at("Cannot read the capture");
        }
    }

    /** The recorded server, but for its world. */
    public static ServerSpec serverOf(Map<String, String> facts) {
        EngineOptions options = EngineOptions.defaults();
        Map<String, String> recorded = CaptureMetadata.under(CaptureMetadata.OPTION, facts);
        unknownOptions(facts).forEach(recorded::remove);
        for (Map.Entry<String, String> option : recorded.entrySet()) {
            options = options.with(option.getKey(), option.getValue());
        }
        // Of somebody else's server, only the report's description has the tick rate.
        String tickRate = facts.containsKey(CaptureMetadata.WORLD)
                ? CaptureMetadata.TICK_RATE_HZ
                : LOAD + CaptureMetadata.TICK_RATE_HZ;
        boolean hasTickRate = !facts.getOrDefault(tickRate, Run.UNKNOWN).equals(Run.UNKNOWN);
        return ServerSpec.defaults()
                .withSeed(number(facts, CaptureMetadata.SEED, 1))
                .withEntities(
                        facts.containsKey(CaptureMetadata.ENTITIES) ? count(facts, CaptureMetadata.ENTITIES) : null)
                .withTickRateHz(hasTickRate ? count(facts, tickRate) : null)
                .withRadiusMetres(
                        facts.containsKey(CaptureMetadata.RADIUS_METRES)
                                ? Numbers.parseDecimal(facts.get(CaptureMetadata.RADIUS_METRES))
                                : null)
                .withOptions(options);
    }

    /** The recorded options that this release lacks. */
    public static List<String> unknownOptions(Map<String, String> facts) {
        Map<String, String> known = EngineOptions.defaults().asText();
        return CaptureMetadata.under(CaptureMetadata.OPTION, facts).keySet().stream()
                .filter(name -> !known.containsKey(name))
                .toList();
    }

    /** Whether the recorded world is a built-in one, or a file that is still as it was. Classes never are. */
    public static boolean isWorldAtHand(Map<String, String> facts) {
        String world = facts.getOrDefault(CaptureMetadata.WORLD, "");
        return ServerSpec.BUILT_IN_WORLDS.contains(world)
                || checksumOf(world)
                        .filter(checksum -> checksum.equals(facts.get(WORLD_CHECKSUM)))
                        .isPresent();
    }

    /** The recorded run's length, clients and cohorts. What they do is in the events, so they have no habits. */
    public static Workload workloadOf(Map<String, String> facts) {
        List<Cohort> cohorts = new ArrayList<>();
        CaptureMetadata.under(COHORT, facts)
                .forEach((name, weight) -> cohorts.add(idleCohort(name, Numbers.parseDecimal(weight))));
        if (cohorts.isEmpty()) {
            cohorts.add(idleCohort(ClientProfile.UNKNOWN.cohort(), 1));
        }
        int clients = count(facts, CLIENTS);
        long rampNanos = nanos(facts, RAMP_NANOS, 0);
        long totalNanos = nanos(facts, PLANNED_NANOS, nanos(facts, CaptureMetadata.ELAPSED_NANOS, 1));
        return Workload.defaults()
                .withStages(stages(clients, rampNanos, totalNanos))
                .withCohorts(cohorts)
                .withSeed(number(facts, CLIENT_SEED, 1));
    }

    /** A ramp, which is cut short if the whole is shorter, and then the rest. */
    public static Stages stages(int clients, long rampNanos, long totalNanos) {
        long ramp = Math.min(rampNanos, totalNanos);
        return new Stages(List.of(
                new Stages.Stage(Duration.ofNanos(ramp), clients),
                new Stages.Stage(Duration.ofNanos(Math.max(1, totalNanos) - ramp), clients)));
    }

    public static long number(Map<String, String> facts, String name, long fallback) {
        return number(facts, name, Long.MIN_VALUE, Long.MAX_VALUE, fallback);
    }

    /** A length of time, which is never negative. */
    public static long nanos(Map<String, String> facts, String name, long fallback) {
        return number(facts, name, 0, Long.MAX_VALUE, fallback);
    }

    private static int count(Map<String, String> facts, String name) {
        return (int) number(facts, name, 0, Integer.MAX_VALUE, 1);
    }

    private static long number(Map<String, String> facts, String name, long min, long max, long fallback) {
        String text = facts.get(name);
        try {
            return text == null ? fallback : Numbers.parseWhole(text, min, max);
        } catch (InputException e) {
            throw new InputException(
                    "The capture is damaged: its " + name + " is " + PlainText.quoted(String.valueOf(text)) + ".", e);
        }
    }

    private static Cohort idleCohort(String name, double weight) {
        return new Cohort(name, weight, List.of(), Impairment.NONE, List.of());
    }

    private static Optional<String> checksumOf(String world) {
        boolean isNamed = ServerSpec.BUILT_IN_WORLDS.contains(world) || world.startsWith(ServerSpec.CLASS_PREFIX);
        if (isNamed || !new File(world).isFile()) {
            return Optional.empty();
        }
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(Path.of(world)), new CRC32C())) {
            in.transferTo(OutputStream.nullOutputStream());
            return Optional.of(Long.toHexString(in.getChecksum().getValue()));
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }
}
