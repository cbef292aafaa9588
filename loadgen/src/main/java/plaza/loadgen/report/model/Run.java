package plaza.loadgen.report.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Collections;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.spec.workload.Arrivals;
import plaza.loadgen.spec.workload.PlannedLoad;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Workload;

/**
 * What was run, where and when.
 *
 * @param startedAt for an aligned shard the instant that it was given, however late it was
 * @param workload all that decides the load, such as world, clients, mix and seed; the same in every shard of a run
 * @param plan what the clients did on purpose; null where that is unknown, as in a report or a capture of release 1.0
 * @param options the engine's options, which are no part of the workload: they are what two runs of it compare
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonPropertyOrder({"version", "seed", "target", "mode", "simulated", "startedAt", "schedule", "workloadId"})
public record Run(
        String version,
        long seed,
        String target,
        Mode mode,
        Instant startedAt,
        @JsonUnwrapped Schedule schedule,
        Map<String, String> workload,
        @JsonSetter(nulls = Nulls.SET) @Nullable PlannedLoad plan,
        Map<String, String> options,
        Machine machine,
        @JsonSetter(nulls = Nulls.SET) @Nullable Shard shard) {
    /** Stands in the workload for what only a server can tell, if it did not. */
    public static final String UNKNOWN = "unknown";

    private static final int WORKLOAD_ID_BYTES = 8;

    /** The wire of a report that names none, as those of release 1.0 do not. */
    private static final String UNNAMED_WIRE = Integer.toString(ProtocolSpec.PLAIN_WIRE);

    /** Where a run's time came from. */
    public enum Mode implements Keyed {
        LIVE,
        SIMULATED,
        REPLAYED
    }

    public Run {
        workload = Collections.unmodifiableMap(new LinkedHashMap<>(workload));
        options = Collections.unmodifiableMap(new LinkedHashMap<>(options));
    }

    /** A run whose plan is unknown. */
    public Run(
            String version,
            long seed,
            String target,
            Mode mode,
            Instant startedAt,
            Schedule schedule,
            Map<String, String> workload,
            Map<String, String> options,
            Machine machine,
            @Nullable Shard shard) {
        this(version, seed, target, mode, startedAt, schedule, workload, null, options, machine, shard);
    }

    @JsonProperty
    public boolean simulated() {
        return mode == Mode.SIMULATED;
    }

    /** A short hash of the seed and the workload, whatever the order of its entries. */
    @JsonProperty
    public String workloadId() {
        StringBuilder text = new StringBuilder().append(seed);
        Map<String, String> entries = new TreeMap<>(workload);
        entries.remove(ProtocolSpec.WIRE, UNNAMED_WIRE);
        entries.forEach((name, value) -> text.append("\0" + name + "\0" + value));
        try {
            byte[] hash =
                    MessageDigest.getInstance("SHA-256").digest(text.toString().getBytes(UTF_8));
            return HexFormat.of().formatHex(hash, 0, WORKLOAD_ID_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256.", e);
        }
    }

    /** Such as "2", or "1 2" if the clients differed. */
    public static String describeWires(SortedSet<Integer> wires) {
        return wires.isEmpty() ? UNKNOWN : wires.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    /** The encoding of frames that clients of plaza's own protocol had, as {@link #describeWires} gives it. */
    public String wire() {
        return workload.getOrDefault(ProtocolSpec.WIRE, UNNAMED_WIRE);
    }

    public Run withWire(String wire) {
        Map<String, String> entries = new LinkedHashMap<>(workload);
        entries.put(ProtocolSpec.WIRE, wire);
        return new Run(version, seed, target, mode, startedAt, schedule, entries, plan, options, machine, shard);
    }

    /** How the clients arrived, if that was at a rate. */
    public Optional<Arrivals> arrivals() {
        return Optional.ofNullable(plan).map(PlannedLoad::arrivals);
    }

    /** Whether the workload has all that only a server can tell. */
    public boolean isWorkloadKnown() {
        return !workload.containsValue(UNKNOWN);
    }

    /** How {@code other}'s workload departs from this one, such as "clients: 100 against 200". */
    public List<String> workloadDifferences(Run other) {
        return differences(seededWorkload(), other.seededWorkload());
    }

    public List<String> optionDifferences(Run other) {
        return differences(options, other.options);
    }

    private Map<String, String> seededWorkload() {
        Map<String, String> seeded = new LinkedHashMap<>(workload);
        seeded.put("seed", Long.toString(seed));
        if (!workload.containsKey(Workload.PROTOCOL)) {
            seeded.put(ProtocolSpec.WIRE, wire());
        }
        return seeded;
    }

    private static List<String> differences(Map<String, String> ours, Map<String, String> theirs) {
        return Stream.concat(ours.keySet().stream(), theirs.keySet().stream())
                .distinct()
                .filter(name -> !Objects.equals(ours.get(name), theirs.get(name)))
                .filter(name -> !UNKNOWN.equals(ours.get(name)) && !UNKNOWN.equals(theirs.get(name)))
                .map(name -> name + ": " + ours.getOrDefault(name, "unset") + " against "
                        + theirs.getOrDefault(name, "unset"))
                .toList();
    }
}
