package plaza.loadgen.capture;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.report.json.PlanJson;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.threshold.BotMetrics;
import plaza.loadgen.run.ServerAccount;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.server.Worlds;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.workload.PlannedLoad;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Writes a run's server and load into a capture's header and trailer. {@link RecordedRun} reads them back. */
public final class RunMetadata {
    public static final String TRANSPORT = "transport";
    public static final String TARGET = "target";

    /** Why the run's own report was not valid. */
    public static final String INVALID = "invalid";

    /** The threshold that ended the run early. */
    public static final String ABORTED_BY = "aborted_by";

    /** How many logins the clients had, if they had any. */
    public static final String LOGINS = "logins";

    /** Starts the name of each entry in the report's description of the load. */
    static final String LOAD = "load.";

    /** Starts the name of each cohort, whose share is the value. */
    static final String COHORT = "cohort.";

    /** The report's {@code run.plan}, as JSON. */
    static final String PLAN = "plan";

    /** Starts the name of each thing that the user stated about a file of trajectories. */
    static final String TRAJECTORY = "trajectory.";

    /** The counters that the run has even if they stay at zero, with commas between. */
    static final String COUNTERS = "counters";

    static final String CLIENTS = "clients";
    static final String CLIENT_SEED = "client_seed";
    static final String RAMP_NANOS = "ramp_nanos";
    static final String PLANNED_NANOS = "planned_nanos";
    static final String WORLD_CHECKSUM = "world_crc32c";
    static final String LOGIN_WAIT_TICKS = "login_wait_ticks";
    static final String COUNTS_COMMANDS = "counts_commands";
    static final String VIEWLESS_MICROS = "viewless_micros";

    private RunMetadata() {}

    public static Map<String, String> of(ServerSpec server) {
        Map<String, String> metadata =
                CaptureMetadata.ofServer(server.world(), Worlds.settingsOf(server), server.options());
        checksumOf(server.world()).ifPresent(checksum -> metadata.put(WORLD_CHECKSUM, checksum));
        if (server.hasTiers()) {
            metadata.put(ServerSpec.TIERS, "on");
        }
        server.trajectoryFormat().asText().forEach((name, value) -> metadata.put(TRAJECTORY + name, value));
        return metadata;
    }

    /** Throws {@link InputException} for a run whose capture could not be replayed. */
    public static Map<String, String> of(Scenario scenario, boolean hasOwnServer) {
        int clients = scenario.workload().stages().clientsInAll();
        if (clients > Stages.MAX_CLIENTS) {
            throw new InputException(
                    "The run has %s arrivals, and one that is captured has at most %s. Shorten it, or leave out --capture."
                            .formatted(clients, Stages.MAX_CLIENTS));
        }
        Map<String, String> metadata =
                of(scenario.workload(), scenario.workload().description());
        metadata.put(PLAN, PlanJson.print(scenario.workload().plan()));
        ProtocolSpec protocol = scenario.workload().protocol();
        if (!protocol.isPlaza()) {
            metadata.put(CaptureMetadata.PROTOCOL, Names.of(protocol.kind()));
            metadata.put(
                    COUNTERS,
                    BotMetrics.declaredBy(scenario.workload()).counters().stream()
                            .map(Counter::name)
                            .collect(Collectors.joining(",")));
        }
        if (hasOwnServer) {
            metadata.put(TRANSPORT, Names.of(scenario.transport()));
            metadata.putAll(of(scenario.server()));
        }
        return metadata;
    }

    public static Map<String, String> of(Workload workload, Map<String, String> description) {
        Map<String, String> metadata = new LinkedHashMap<>();
        metadata.put(CLIENTS, Integer.toString(workload.stages().clientsInAll()));
        metadata.put(CLIENT_SEED, Long.toString(workload.seed()));
        metadata.put(RAMP_NANOS, Long.toString(workload.stages().ramp().toNanos()));
        metadata.put(PLANNED_NANOS, Long.toString(workload.stages().total().toNanos()));
        if (!workload.logins().isEmpty()
                || Steps.in(workload).anyMatch(steps -> steps.beforeConnecting().login() != null)) {
            metadata.put(LOGINS, Integer.toString(workload.logins().size()));
        }
        workload.cohorts().forEach(cohort -> metadata.put(COHORT + cohort.name(), Double.toString(cohort.weight())));
        description.forEach((name, value) -> metadata.put(LOAD + name, value));
        return metadata;
    }

    /** What is known only when a run is over, such as the options of somebody else's server. */
    static Map<String, String> of(Report report) {
        Run run = report.run();
        Map<String, String> metadata = new LinkedHashMap<>();
        metadata.put(
                CaptureMetadata.ELAPSED_NANOS,
                Long.toString(run.schedule().elapsed().toNanos()));
        metadata.put(TARGET, run.target());
        run.workload().forEach((name, value) -> metadata.put(LOAD + name, value));
        PlannedLoad plan = run.plan();
        if (plan != null) {
            metadata.put(PLAN, PlanJson.print(plan));
        }
        run.options().forEach((name, value) -> metadata.put(CaptureMetadata.OPTION + name, value));
        if (report.total().has(Counter.COMMANDS_LOST)) {
            metadata.put(COUNTS_COMMANDS, "true");
        }
        metadata.put(
                VIEWLESS_MICROS,
                Long.toString(ServerAccount.of(report.servers()).viewlessMicros()));
        if (run.arrivals().isPresent() && run.shard() == null) {
            // A run that ends early has had only some of its arrivals.
            metadata.put(CLIENTS, Long.toString(Math.max(1, report.total().count(Clients.REQUESTED))));
        }
        if (report.partial()) {
            metadata.put(CaptureMetadata.INTERRUPTED, "true");
        }
        report.abortedBy().ifPresent(threshold -> metadata.put(ABORTED_BY, threshold));
        if (!report.valid()) {
            metadata.put(INVALID, String.join(" ", report.invalidReasons()));
        }
        return metadata;
    }

    /** Empty unless the world is a file of trajectories that can be read. */
    static Optional<String> checksumOf(String world) {
        boolean isNamed = ServerSpec.BUILT_IN_WORLDS.contains(world) || UserCode.isNamedBy(world);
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
