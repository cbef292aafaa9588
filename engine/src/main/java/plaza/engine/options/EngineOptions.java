package plaza.engine.options;

import static plaza.engine.options.Domain.budget;
import static plaza.engine.options.Domain.count;
import static plaza.engine.options.Domain.countOrMax;
import static plaza.engine.options.Domain.onOrOff;
import static plaza.engine.options.Domain.oneOf;
import static plaza.engine.options.Domain.positiveDuration;
import static plaza.engine.options.Domain.powerOfTwoSize;
import static plaza.engine.options.Domain.size;
import static plaza.engine.options.Sameness.BYTE;
import static plaza.engine.options.Sameness.CONVERGE;
import static plaza.engine.options.Sameness.STATE;

import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.rules.Recovery;
import plaza.engine.text.InputException;

/**
 * A value for every engine option. Immutable: each {@code with} checks its one value and returns a copy, and
 * {@link #validate} checks the values against each other once all are set.
 */
public final class EngineOptions {
    private static final int KIB = 1 << 10;
    private static final int MIB = 1 << 20;
    private static final long TIB = 1L << 40;
    private static final int MAX_WORKERS = 256;

    public static final Setting<Integer> MAX_SESSIONS = Setting.limit("MaxSessions", count(1, 65_535), 8192)
            .trying("1024", "65535")
            .help("Most sessions at once, and most pending resumes. One more is refused when it connects.");

    public static final Setting<Integer> OBSERVERS_PER_SESSION = Setting.limit("ObserversPerSession", count(1, 64), 4)
            .trying("1", "16")
            .help("Most observers in one session, whatever the application's admission hook grants.");

    public static final Setting<Integer> KNOWN_ENTITIES_PER_SESSION = Setting.limit(
                    "KnownEntitiesPerSession", count(1, 1 << 24), 65_536)
            .trying("256", "1024", "4096")
            .help("Most entities in one view. A session that wants more keeps its nearest and is marked"
                    + " degraded.");

    public static final Setting<Integer> ENTER_BUDGET_PER_FRAME = Setting.limit(
                    "EnterBudgetPerFrame", count(1, 1 << 24), 500)
            .trying("100", "250", "1000", "2000")
            .help("Most enter records in one frame, nearest first. The rest wait for later frames, and none is"
                    + " lost.");

    public static final Setting<Integer> FRAME_BYTES = Setting.limit("FrameBytes", size(KIB, 16 * MIB), 256 * KIB)
            .trying("4KiB", "16KiB", "64KiB")
            .help("The largest frame. What does not fit is owed to the next one, so a session always makes"
                    + " progress.");

    public static final Setting<Integer> CLIENT_MESSAGE_BYTES = Setting.limit(
                    "ClientMessageBytes", size(128, 64 * KIB), KIB)
            .trying("256B", "4KiB")
            .help("The longest message from a client. A longer one is refused by its length, undecoded. HELLO"
                    + " has a limit of its own.");

    public static final Setting<Integer> INGRESS_RING_BYTES = Setting.limit(
                    "IngressRingBytes", powerOfTwoSize(64, 16 * MIB), 4 * KIB)
            .trying("256B", "1KiB", "16KiB")
            .help("The size of one session's command ring. A command that finds it full is dropped and counted.");

    public static final Setting<Long> INGRESS_POOL_BUDGET_BYTES = Setting.limit(
                    "IngressPoolBudgetBytes", budget(4 * KIB, TIB), 64L * MIB)
            .trying("1MiB", "4MiB", "16MiB")
            .help("Memory for all command rings. When it binds, a connect is refused, so this budget divided by"
                    + " IngressRingBytes also caps the sessions.");

    public static final Setting<Long> FRAME_POOL_BUDGET_BYTES = Setting.limit(
                    "FramePoolBudgetBytes", budget(4 * KIB, TIB), 256L * MIB)
            .trying("1MiB", "8MiB", "64MiB")
            .help("Memory for encoded frames that await the socket. When it binds, a frame is skipped and"
                    + " counted, and the next one carries everything.");

    public static final Setting<Long> STATE_POOL_BUDGET_BYTES = Setting.limit(
                    "StatePoolBudgetBytes", budget(4 * KIB, TIB), 256L * MIB)
            .trying("1MiB", "8MiB", "64MiB")
            .help("Memory for replication state, one block per watched cluster. When it binds, idle blocks are"
                    + " evicted and then sessions are degraded.");

    public static final Setting<Integer> IDLE_BLOCK_TICKS = Setting.limit("IdleBlockTicks", count(0, 1_000_000), 50)
            .trying("1", "10", "250")
            .help("Ticks that a state block may go unwatched before it is freed.");

    public static final Setting<Duration> CLOSE_STALLED_AFTER = Setting.policy(
                    "CloseStalledAfter", positiveDuration(Duration.ofHours(1)), Duration.ofSeconds(3))
            .trying("1s", "10s")
            .help("How long a session may stay stalled before it is closed or parked. It also sizes the"
                    + " quarantine of reused keys. A tiny value is raised to a floor.");

    public static final Setting<Integer> LAG_SKIP_RTT_ALLOWANCE_MS = Setting.policy(
                    "LagSkipRttAllowanceMs", count(0, 60_000), 250)
            .trying("50", "100", "1000")
            .help("The round trip, in milliseconds, that the lag bound allows for before a session's frames are"
                    + " skipped.");

    public static final Setting<Integer> PING_HZ = Setting.policy("PingHz", count(1, 1000), 4)
            .trying("1", "2", "10")
            .help("Pings a second from each client. They carry the acknowledgement and ride on a command where"
                    + " they can, as their answers do on a frame.");

    public static final Setting<Recovery> RECOVERY = Setting.policy("Recovery", oneOf(Recovery.class), Recovery.PROVEN)
            .help("What the server takes a client to hold after a loss. With proven it is only what the client"
                    + " holds whichever frames were lost; with ack, the last acknowledged frame; with naive, the"
                    + " last frame sent.");

    public static final Setting<Integer> BASELINE_HISTORY = Setting.policy("BaselineHistory", count(1, 4096), 24)
            .trying("8", "64", "128")
            .help("Frames remembered per session for recovery. It is raised to cover the lag bound where that"
                    + " is longer.");

    public static final Setting<OnStall> ON_STALL = Setting.policy("OnStall", oneOf(OnStall.class), OnStall.PARK)
            .help("What happens to a session whose link is clear while its application sleeps. A parked session"
                    + " gets one empty frame a second until it wakes.");

    public static final Setting<Duration> CLOSE_PARKED_AFTER = Setting.policy(
                    "CloseParkedAfter", positiveDuration(Duration.ofDays(7)), Duration.ofMinutes(10))
            .trying("2s", "1m")
            .help("How long a parked session is kept.");

    public static final Setting<Integer> WORKERS = Setting.shape(
                    "Workers",
                    BYTE,
                    count(1, MAX_WORKERS),
                    Math.min(Runtime.getRuntime().availableProcessors(), MAX_WORKERS))
            .defaultShownAs("cores")
            .trying("1", "2", "4")
            .help("Threads that run the tick. More than one wins in town and in crowd, given the cores.");

    public static final Setting<Long> COLLAPSE_BELOW_WORK_UNITS = Setting.shape(
                    "CollapseBelowWorkUnits", BYTE, countOrMax(), 0L)
            .trying("max")
            .help("Work units below which the tick runs on one thread, with no barriers. Work units are"
                    + " sessions times the previous tick's watched blocks; 0 is never and max is always. Collapsing"
                    + " wins in a town of 200 entities and 40 clients, but not in one of 20,000 entities.");

    public static final Setting<Boolean> CELL_KEYED_INTEREST = Setting.shape("CellKeyedInterest", BYTE, onOrOff(), true)
            .help("Sphere observers in one cell share one broad query. Each then keeps its own radius; a lone"
                    + " or non-sphere observer queries directly. No world is known in which it makes the tick"
                    + " faster.");

    public static final Setting<Integer> INTEREST_GROUP_CAP = Setting.shape(
                    "InterestGroupCap", BYTE, count(0, 65_535), 0)
            .trying("8", "64", "512")
            .help("Most sessions in one cell group before it is split between workers. 0 is sessions divided by"
                    + " workers, at least 8. No world is known in which another cap makes the tick faster.");

    public static final Setting<Boolean> DYNAMIC_FRAME_SCHEDULING = Setting.shape(
                    "DynamicFrameScheduling", BYTE, onOrOff(), true)
            .help("Workers take sessions from a shared cursor instead of a fixed slice each. It wins in a"
                    + " crowd of 2,000 entities.");

    public static final Setting<Boolean> GATE_PROJECTION_ON_CHANGES = Setting.shape(
                    "GateProjectionOnChanges", BYTE, onOrOff(), true)
            .help("Projection compares only the slots marked as written. Off, it compares every watched slot."
                    + " The comparison decides what is sent either way. It wins in quiet, and by less in town.");

    public static final Setting<Boolean> GATHER_PREFETCH = Setting.shape("GatherPrefetch", BYTE, onOrOff(), false)
            .help("The gather touches the next cluster's data one step early. No world is known in which it"
                    + " makes the tick faster.");

    public static final Setting<Boolean> MEASURE_INTEREST_PHASES = Setting.shape(
                    "MeasureInterestPhases", BYTE, onOrOff(), false)
            .help("Times the broad query, the narrow filter and the run assembly, and reports them. It is a"
                    + " diagnostic, and makes no tick faster.");

    public static final Setting<Boolean> INCREMENTAL_INTEREST = Setting.shape(
                    "IncrementalInterest", STATE, onOrOff(), true)
            .help("Interest is a difference from the last tick's, not derived afresh. A view that is new, cut"
                    + " short or not one sphere takes the full walk. It wins in town and in crowd.");

    public static final Setting<Boolean> SPARSE_TOPOLOGY = Setting.shape("SparseTopology", STATE, onOrOff(), false)
            .help("An up-to-date session visits only clusters whose members moved or changed in this tick. No"
                    + " world is known in which it makes the tick faster.");

    public static final Setting<Boolean> SHARED_CLUSTER_BLOCKS = Setting.shape(
                    "SharedClusterBlocks", STATE, onOrOff(), false)
            .help("A cluster's changed records are joined once a tick and copied to sessions in one piece. A"
                    + " session that cannot prove that it may have them all copies them one by one. It acts only on"
                    + " wire 1. No world is known in which it makes the tick faster.");

    public static final Setting<Boolean> VERIFY_SHARED_RUNS = Setting.shape("VerifySharedRuns", BYTE, onOrOff(), false)
            .help("Checks each shared run against the session's known entities, and fails loudly. For tests. It"
                    + " acts only on wire 1. It makes no tick faster.");

    public static final Setting<Boolean> OWED_SLOT_CARRY = Setting.shape("OwedSlotCarry", CONVERGE, onOrOff(), true)
            .help("A frame that left something out owes the next one just those slots. Off, the next one walks"
                    + " the whole view. No world is known in which it makes the tick faster.");

    public static final Setting<Integer> OWED_SLICE_MULTIPLIER = Setting.shape(
                    "OwedSliceMultiplier", CONVERGE, count(0, 1024), 2)
            .trying("0", "1", "4")
            .help("Enter budgets' worth of owed slots that one frame reads. They are spread over the clusters"
                    + " so that none starves; 0 reads all. No world is known in which slices make the tick faster.");

    /** Stays below the last option, since it takes those that are declared so far. */
    private static final List<Setting<?>> ALL = Setting.declared();

    private static final EngineOptions DEFAULTS = new EngineOptions(Map.of());

    /** Only the values that differ from their defaults, so that equal options have equal maps. */
    private final Map<Setting<?>, Object> changed;

    private EngineOptions(Map<Setting<?>, Object> changed) {
        this.changed = changed;
    }

    /** Every option at its default. */
    public static EngineOptions defaults() {
        return DEFAULTS;
    }

    /** Every option, in the order of the reference. */
    public static List<Setting<?>> all() {
        return ALL;
    }

    /**
     * The option with this name, in any letter case and with or without hyphens and underscores.
     *
     * @throws InputException naming the nearest option if there is none
     */
    public static Setting<?> find(String name) {
        String folded = Names.fold(name);
        for (Setting<?> setting : ALL) {
            if (Names.fold(setting.name()).equals(folded)) {
                return setting;
            }
        }
        throw Names.unknown("option", name, ALL.stream().map(Setting::name).toList());
    }

    /** The option's value. */
    public <T> T get(Setting<T> setting) {
        return setting.cast(changed.getOrDefault(setting, setting.defaultValue()));
    }

    /** A copy with one value changed. */
    public <T> EngineOptions with(Setting<T> setting, T value) {
        Map<Setting<?>, Object> copy = new HashMap<>(changed);
        copy.put(setting, setting.checked(value));
        copy.remove(setting, setting.defaultValue());
        return new EngineOptions(Map.copyOf(copy));
    }

    /** A copy with one value changed, both given as a user types them. */
    public EngineOptions with(String name, String value) {
        return withText(find(name), value);
    }

    /** A copy with one {@code Name=Value} applied. */
    public EngineOptions withAssignment(String assignment) {
        int equalsSign = assignment.indexOf('=');
        if (equalsSign < 0) {
            Setting<?> setting = find(assignment);
            throw new InputException(PlainText.quoted(assignment) + " has no value. Write " + setting
                    + "=VALUE. Allowed: " + setting.allowed() + ".");
        }
        return with(assignment.substring(0, equalsSign), assignment.substring(equalsSign + 1));
    }

    /**
     * Returns these options if an engine can run with them.
     *
     * @throws InputException if two values rule each other out
     */
    public EngineOptions validate() {
        if (get(INGRESS_RING_BYTES) > get(INGRESS_POOL_BUDGET_BYTES)) {
            throw new InputException(assignment(INGRESS_RING_BYTES) + " does not fit in "
                    + assignment(INGRESS_POOL_BUDGET_BYTES)
                    + ", so nobody could connect. Allowed: a budget of at least "
                    + text(INGRESS_RING_BYTES) + ", or a smaller ring.");
        }
        return this;
    }

    /** Every option's value by name, in the order of {@link #all}. */
    public Map<String, String> asText() {
        Map<String, String> texts = new LinkedHashMap<>();
        ALL.forEach(setting -> texts.put(setting.name(), text(setting)));
        return Collections.unmodifiableMap(texts);
    }

    /** The {@code Name=Value} assignments that turn the defaults into these options. */
    public List<String> assignments() {
        return ALL.stream().filter(changed::containsKey).map(this::assignment).toList();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof EngineOptions options && changed.equals(options.changed);
    }

    @Override
    public int hashCode() {
        return changed.hashCode();
    }

    @Override
    public String toString() {
        return "EngineOptions" + assignments();
    }

    private <T> EngineOptions withText(Setting<T> setting, String value) {
        return with(setting, setting.parse(value));
    }

    private <T> String text(Setting<T> setting) {
        return setting.format(get(setting));
    }

    private String assignment(Setting<?> setting) {
        return setting + "=" + text(setting);
    }
}
