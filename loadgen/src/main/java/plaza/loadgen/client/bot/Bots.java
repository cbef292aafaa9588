package plaza.loadgen.client.bot;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationTargetException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Faults;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.api.WebSocketProtocol;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.threshold.BotMetrics;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.workload.BotSpec;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.ClientValues;
import plaza.loadgen.spec.workload.JavaBot;
import plaza.loadgen.spec.workload.Workload;

/** What the bots of one run share, on all its threads. After the first fault of any, none is called again. */
public final class Bots {

    /** A shorter cell is no secret, and would be found in any sentence. */
    private static final int SHORTEST_SECRET = 6;

    final MetricNames names;
    final ClientData data;

    private final Map<BotSpec, LoadedBot> loaded = new HashMap<>();
    private final @Nullable Callable<WebSocketProtocol> usersProtocol;
    private final List<CallProbe> probes = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable String> fault = new AtomicReference<>();
    private final List<Counter> declared;

    /** Only steps warn, and each has a few sentences. */
    private final Set<String> warnings = new ConcurrentSkipListSet<>();

    /** The start of the run in microseconds since 1970, which in a simulation is 0. */
    private volatile long originMicros;

    /** Loads the workload's bots. Throws {@link InputException} if one cannot be loaded. */
    public Bots(Workload workload) {
        data = workload.data();
        UserCode protocol = workload.protocol().code();
        usersProtocol = protocol == null ? null : JavaBot.prepare(protocol, WebSocketProtocol.class);
        declared = BotMetrics.declaredBy(workload).counters();
        names = new MetricNames(workload.hasBots() ? BotMetrics.reservedNames() : Set.of());
        // Steps' names take their room first, so that too many are refused before the run.
        BotMetrics.declaredBy(workload).histograms().forEach(metric -> names.histogram(metric.name()));
        workload.cohorts().stream()
                .flatMap(cohort -> Stream.ofNullable(cohort.bot()))
                .forEach(spec -> loaded.computeIfAbsent(
                        spec,
                        unused -> new LoadedBot(
                                new ClientCode(
                                        spec instanceof Steps ? ClientCode.Role.STEPS : ClientCode.Role.BOT,
                                        spec.name()),
                                spec.load())));
    }

    /** Whether the run calls no code of the user's. */
    public boolean isEmpty() {
        return loaded.isEmpty() && usersProtocol == null;
    }

    /** The way to make the user's protocol for each client. The run must have one. */
    public Callable<WebSocketProtocol> usersProtocol() {
        return requireNonNull(usersProtocol);
    }

    /** Gives a cohort the counters that a run with bots has even if they stay at zero. */
    public void declareCounters(CohortRecorder cohort) {
        declared.forEach(counter -> cohort.count(counter, 0));
    }

    /** Tells when a live run starts, so that its stamps hold on other machines too. */
    public void startAt(Instant origin) {
        originMicros = ChronoUnit.MICROS.between(Instant.EPOCH, origin);
    }

    public ClientValues valuesOf(int client) {
        return new ClientValues(client, data, () -> originMicros);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    void warn(String sentence) {
        warnings.add(sentence);
    }

    /** A probe for one more group of clients. */
    public CallProbe newProbe() {
        CallProbe probe = new CallProbe();
        probes.add(probe);
        return probe;
    }

    public List<CallProbe> probes() {
        return probes;
    }

    /** Stops every bot. Takes a sentence that names the one at fault, and then any stack on lines of its own. */
    public void fail(String reason) {
        fault.compareAndSet(null, reason);
    }

    /** What the first call of {@link #fail} was given. */
    public Optional<String> fault() {
        return Optional.ofNullable(fault.get());
    }

    public boolean haveFailed() {
        return fault.get() != null;
    }

    LoadedBot loaded(BotSpec spec) {
        return requireNonNull(loaded.get(spec));
    }

    /** An {@link InputException} is a plain word to the user, and needs no class name or stack. */
    public void onThrow(ClientCode code, int client, Throwable thrown) {
        Throwable cause =
                thrown instanceof InvocationTargetException ? requireNonNullElse(thrown.getCause(), thrown) : thrown;
        String place = code.placeIn(cause.getStackTrace());
        String who = "The " + code + " of client " + client;
        fail(
                cause instanceof InputException
                        ? "%s failed%s: %s".formatted(who, place, PlainText.of(withoutData(cause.getMessage(), client)))
                        : "%s threw%s: %s\n%s"
                                .formatted(
                                        who,
                                        place,
                                        PlainText.of(withoutData(cause.toString(), client)),
                                        withoutData(Faults.stackOf(cause), client)));
    }

    private String withoutData(@Nullable String text, int client) {
        String shown = String.valueOf(text);
        for (String cell : data.rowOf(client)) {
            shown = cell.length() < SHORTEST_SECRET ? shown : shown.replace(cell, "***");
        }
        return shown;
    }
}
