package plaza.loadgen.spec.workload;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.template.PlainValues;
import plaza.loadgen.spec.template.Values;

/** What one client fills placeholders with. */
public final class ClientValues implements Values {
    /** The client's number in the whole run. */
    public static final String CLIENT = "client";

    /** Goes up by one for each message or request that has it. */
    public static final String SEQ = "seq";

    /** The scheduled instant of the message or request, in microseconds since 1970. */
    public static final String NOW = "now";

    public static final List<String> BUILT_IN = List.of(CLIENT, SEQ, NOW);

    /** Another shard may have started this much earlier. An older stamp is in another unit, or from another run. */
    private static final long MAX_HEAD_START_MICROS = 60_000_000;

    private final long client;
    private final ClientData data;
    private final LongSupplier originMicros;

    /** What was saved, and the cells that have been read. */
    private final Map<String, Object> known = new HashMap<>();

    private long seq;
    private long nowMicros;

    /** Takes the way to the stamp of the run's start. */
    public ClientValues(int client, ClientData data, LongSupplier originMicros) {
        this.originMicros = originMicros;
        this.client = client;
        this.data = data;
    }

    /** Gives the name back, or throws {@link InputException} unless a placeholder can have this name, given the data and the names that are saved before it. */
    public static String checkName(String name, ClientData data, Collection<String> saved) {
        if (BUILT_IN.contains(name) && data.columns().contains(name)) {
            throw new InputException(
                    "${" + name + "} is plaza's own, and a column of the data too. Rename the column.");
        }
        if (!BUILT_IN.contains(name) && !saved.contains(name) && !data.hasColumn(name)) {
            // In a file with no heading, the columns' names are the first client's secrets.
            Stream<String> columns = data.columns().stream().filter(column -> Names.areAlike(name, column));
            List<String> names = Stream.of(BUILT_IN.stream(), saved.stream(), columns)
                    .flatMap(each -> each)
                    .toList();
            String nearest = Names.nearest(name, names);
            throw new InputException("Nothing fills " + PlainText.quoted("${" + name + "}") + "."
                    + (Names.areAlike(name, nearest) ? " Did you mean " + PlainText.quoted(nearest) + "?" : "")
                    + " Use client, seq, now, a name that is saved before it, or a column of the data"
                    + (data.isEmpty() ? ", which 'data' or --data gives." : "."));
        }
        return name;
    }

    /** Call it before filling a message or a request. */
    public void beginSend(boolean takesSeq, long scheduledNanos) {
        seq += takesSeq ? 1 : 0;
        nowMicros = stampOf(scheduledNanos);
    }

    /** An instant of the run, as {@link #NOW} gives it. */
    public long stampOf(long nanos) {
        return originMicros.getAsLong() + nanos / 1000;
    }

    /** Whether a client of this run could have made this stamp by now. */
    public boolean couldBeStamp(long stampMicros, long presentMicros) {
        return stampMicros <= presentMicros && stampMicros >= stampOf(0) - MAX_HEAD_START_MICROS;
    }

    public void save(String name, Object value) {
        known.put(name, value);
    }

    public void forgetSaved() {
        known.clear();
    }

    @Override
    public @Nullable Object get(String name) {
        return switch (name) {
            case CLIENT -> client;
            case SEQ -> seq;
            case NOW -> nowMicros;
            default -> known.computeIfAbsent(name, this::cell);
        };
    }

    private @Nullable Object cell(String column) {
        return data.hasColumn(column)
                ? PlainValues.ofCell(data.rowOf((int) client).get(data.indexOf(column)))
                : null;
    }
}
