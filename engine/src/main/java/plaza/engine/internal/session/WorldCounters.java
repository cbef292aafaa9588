package plaza.engine.internal.session;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import plaza.engine.api.Counter;
import plaza.engine.internal.support.text.PlainText;

/** The application's own counters. */
final class WorldCounters {
    /** Each is a series in somebody's Prometheus, so a name for each player must fail early. */
    private static final int MOST_COUNTERS = 256;

    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_]{0,63}");

    private record Tally(String name, LongAdder total) implements Counter {
        @Override
        public void add(long amount) {
            if (amount < 0) {
                throw new IllegalArgumentException(
                        "The counter " + name + " only goes up, and was given " + amount + ".");
            }
            total.add(amount);
        }
    }

    private final Map<String, Tally> byName = new ConcurrentHashMap<>();

    Counter named(String name) {
        return byName.computeIfAbsent(name, this::create);
    }

    Map<String, Long> totals() {
        Map<String, Long> totals = new TreeMap<>();
        byName.forEach((name, tally) -> totals.put(name, tally.total().sum()));
        return totals;
    }

    private Tally create(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    PlainText.quoted(name)
                            + " cannot name a counter. Give up to 64 lower-case letters, digits and underscores, starting with a letter.");
        }
        if (byName.size() >= MOST_COUNTERS) {
            throw new IllegalStateException(
                    "A world has at most " + MOST_COUNTERS + " counters, and " + name + " is one more.");
        }
        return new Tally(name, new LongAdder());
    }
}
