package plaza.loadgen.capture;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.options.EngineOptions;
import plaza.engine.text.InputException;
import plaza.loadgen.client.LoginWaits;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.report.json.PlanJson;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.run.ServerAccount;
import plaza.loadgen.spec.endpoint.WebSocketOptions;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.PlannedLoad;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;
import plaza.loadgen.spec.worlds.trajectory.TrajectoryFormat;

/**
 * What a capture says of its run. A value is parsed only when it is asked for, so one that is damaged stops only the
 * commands that need it.
 */
public record RecordedRun(Map<String, String> metadata) {
    /** It gains the trailer's values once the capture has been read to its end. */
    public static RecordedRun of(CaptureReader capture) {
        return new RecordedRun(capture.facts());
    }

    /** What the clients spoke. A user's own protocol is known only as that. */
    public ProtocolSpec.Kind protocol() {
        String name = metadata.get(CaptureMetadata.PROTOCOL);
        try {
            return name == null ? ProtocolSpec.Kind.PLAZA : Names.parseEnum("protocol", name, ProtocolSpec.Kind.class);
        } catch (InputException unknown) {
            throw new InputException(
                    "The capture is of the protocol " + PlainText.quoted(String.valueOf(name))
                            + ", which this plaza does not know. Use a newer version of plaza.",
                    unknown);
        }
    }

    /** Those that its bots had even if they stayed at zero. */
    public List<Counter> declaredCounters() {
        return Pattern.compile(",")
                .splitAsStream(metadata.getOrDefault(RunMetadata.COUNTERS, ""))
                .filter(name -> !name.isEmpty())
                .map(Counter::named)
                .toList();
    }

    public ServerAccount serverAccount() {
        return new ServerAccount(
                metadata.containsKey(RunMetadata.COUNTS_COMMANDS), time(RunMetadata.VIEWLESS_MICROS, 0));
    }

    /** What the recorded clients did on purpose. A server's capture does not know, nor does one of release 1.0. */
    public @Nullable PlannedLoad plan() {
        String plan = metadata.get(RunMetadata.PLAN);
        try {
            return plan == null ? null : PlanJson.parse(plan);
        } catch (InputException mistake) {
            throw mistake.at("Cannot read the capture");
        }
    }

    /** The load as the run's report described it. */
    public Map<String, String> loadDescription() {
        return CaptureMetadata.under(RunMetadata.LOAD, metadata);
    }

    public Map<String, String> options() {
        return CaptureMetadata.under(CaptureMetadata.OPTION, metadata);
    }

    /** The recorded options that this release lacks. */
    public List<String> unknownOptions() {
        Map<String, String> known = EngineOptions.defaults().asText();
        return options().keySet().stream()
                .filter(name -> !known.containsKey(name))
                .toList();
    }

    /** The recorded server, apart from its world. */
    public ServerSpec server() {
        EngineOptions options = EngineOptions.defaults();
        Map<String, String> recorded = options();
        unknownOptions().forEach(recorded::remove);
        for (Map.Entry<String, String> option : recorded.entrySet()) {
            options = options.with(option.getKey(), option.getValue());
        }
        // For a server that the run did not start, only the report's description has the tick rate.
        String tickRate = (world().isEmpty() ? RunMetadata.LOAD : "") + CaptureMetadata.TICK_RATE_HZ;
        String radius = metadata.get(CaptureMetadata.RADIUS_METRES);
        return ServerSpec.defaults()
                .withSeed(seed())
                .withEntities(metadata.containsKey(CaptureMetadata.ENTITIES) ? count(CaptureMetadata.ENTITIES) : null)
                .withTickRateHz(
                        metadata.getOrDefault(tickRate, Run.UNKNOWN).equals(Run.UNKNOWN) ? null : count(tickRate))
                .withRadiusMetres(radius == null ? null : Numbers.parseDecimal(radius))
                .withTiers(metadata.containsKey(ServerSpec.TIERS))
                .withTrajectoryFormat(
                        TrajectoryFormat.fromText(CaptureMetadata.under(RunMetadata.TRAJECTORY, metadata)))
                .withOptions(options);
    }

    /** As {@code --world} names it, or empty if the run did not start the server. */
    public String world() {
        return metadata.getOrDefault(CaptureMetadata.WORLD, "");
    }

    /** Whether the world is a built-in one, or a file that has not changed. A class never counts as available. */
    public boolean isWorldAvailable() {
        return ServerSpec.BUILT_IN_WORLDS.contains(world())
                || RunMetadata.checksumOf(world())
                        .filter(checksum -> checksum.equals(metadata.get(RunMetadata.WORLD_CHECKSUM)))
                        .isPresent();
    }

    public LoginWaits loginWaits() {
        String text = metadata.get(RunMetadata.LOGIN_WAIT_TICKS);
        return text == null ? new LoginWaits() : LoginWaits.parse(text);
    }

    public long seed() {
        return number(CaptureMetadata.SEED, Long.MIN_VALUE, Long.MAX_VALUE, 1);
    }

    /** A capture that was cut short has no trailer to give the run's length. */
    public long elapsedNanosOr(long fallback) {
        return time(CaptureMetadata.ELAPSED_NANOS, fallback);
    }

    /** The run's length, clients and cohorts. The cohorts are idle, since what the clients did is in the events. */
    public Workload workload() {
        List<Cohort> cohorts = new ArrayList<>();
        CaptureMetadata.under(RunMetadata.COHORT, metadata)
                .forEach((name, weight) -> cohorts.add(idleCohort(name, Numbers.parseDecimal(weight))));
        Workload workload = Workload.defaults()
                .withStages(stages(
                        count(RunMetadata.CLIENTS),
                        time(RunMetadata.RAMP_NANOS, 0),
                        time(RunMetadata.PLANNED_NANOS, elapsedNanosOr(1))))
                .withCohorts(cohorts.isEmpty() ? List.of(idleCohort(ClientProfile.UNKNOWN.cohort(), 1)) : cohorts)
                .withSeed(number(RunMetadata.CLIENT_SEED, Long.MIN_VALUE, Long.MAX_VALUE, 1));
        return workload.withProtocol(new ProtocolSpec(protocol(), null, Map.of(), WebSocketOptions.DEFAULTS));
    }

    /** A ramp, which is cut short if the whole is shorter, and then the rest. */
    public static Stages stages(int clients, long rampNanos, long totalNanos) {
        long ramp = Math.min(rampNanos, totalNanos);
        return new Stages(List.of(
                new Stages.Stage(Duration.ofNanos(ramp), clients),
                new Stages.Stage(Duration.ofNanos(Math.max(1, totalNanos) - ramp), clients)));
    }

    private long time(String name, long fallback) {
        return number(name, 0, Long.MAX_VALUE, fallback);
    }

    private int count(String name) {
        return (int) number(name, 0, Integer.MAX_VALUE, 1);
    }

    private long number(String name, long min, long max, long fallback) {
        String text = metadata.get(name);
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
}
