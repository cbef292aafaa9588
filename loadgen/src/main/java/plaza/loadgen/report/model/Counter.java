package plaza.loadgen.report.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import plaza.engine.text.InputException;

/** A count of events. docs/metrics.md says what each counts. A new built-in one needs a constant here and a row there. */
public final class Counter extends Instrument {
    private static final List<Counter> BUILT_IN = new ArrayList<>();

    public static final Counter FRAMES = declare("frames");

    public static final Counter BYTES = declare("bytes");
    public static final Counter MESSAGES = declare("messages");
    public static final Counter MESSAGES_SENT = declare("messages_sent");
    public static final Counter BYTES_SENT = declare("bytes_sent");
    public static final Counter ENTERS = declare("enters", Trait.RECORDS);
    public static final Counter LEAVES = declare("leaves", Trait.RECORDS);
    public static final Counter UPDATES = declare("updates", Trait.RECORDS);
    public static final Counter UNDERRUNS = declare("underruns", Trait.INCIDENT, Trait.TROUBLE);
    public static final Counter RESTARTS = declare("restarts", Trait.INCIDENT, Trait.TROUBLE);
    public static final Counter DIVERGENCES = declare("divergences", Trait.INCIDENT);
    public static final Counter REBUILDS = declare("rebuilds", Trait.INCIDENT);
    public static final Counter UNKNOWN_UPDATES = declare("unknown_updates", Trait.INCIDENT, Trait.TROUBLE);
    public static final Counter COMMANDS = declare("commands", Trait.RECORDS);
    public static final Counter RECONNECTS = declare("reconnects", Trait.TROUBLE);
    public static final Counter PAUSES = declare("pauses");
    public static final Counter PARKED_FRAMES = declare("parked_frames");
    public static final Counter VALUE_CHECKS = declare("value_checks");
    public static final Counter LOST_FRAMES = declare("lost_frames", Trait.INCIDENT, Trait.TROUBLE);
    public static final Counter COMMANDS_LOST = declare("commands_lost", Trait.TROUBLE);
    public static final Counter FRAMES_AFTER_LEAVING = declare("frames_after_leaving");
    public static final Counter BYTES_AFTER_LEAVING = declare("bytes_after_leaving");
    public static final Counter EVENTS = declare("events", Trait.RECORDS);
    public static final Counter EVENTS_MISSED = declare("events_missed", Trait.INCIDENT, Trait.TROUBLE);
    public static final Counter SEATS_LOST = declare("seats_lost", Trait.TROUBLE);
    public static final Counter COMMANDS_UNSENT = declare("commands_unsent", Trait.TROUBLE);

    /** A report saves only a counter's name, so its unit is in that: bytes if it has that word, and else a number. */
    private Counter(int slot, String name, Trait... traits) {
        super(slot, name, List.of(name.split("_")).contains("bytes") ? Unit.BYTES : Unit.NUMBER, traits);
    }

    /** The built-in counter of this name, or else a new one. Throws an {@link InputException} if there can be none. */
    public static Counter named(String name) {
        if (Arrays.stream(Rate.values()).anyMatch(rate -> rate.key().equals(name))) {
            throw new InputException(name + " is a rate. Give the counter another name.");
        }
        return BUILT_IN.stream()
                .filter(known -> known.name().equals(name))
                .findAny()
                .orElseGet(() -> new Counter(NOT_BUILT_IN, name));
    }

    public static List<Counter> builtIn() {
        return Collections.unmodifiableList(BUILT_IN);
    }

    private static Counter declare(String name, Trait... traits) {
        Counter counter = new Counter(BUILT_IN.size(), name, traits);
        BUILT_IN.add(counter);
        return counter;
    }
}
