package plaza.engine.internal.session;

import java.util.HashMap;
import java.util.Map;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.store.NearbyQuery;

/** The rooms that are open, and what they share. */
final class Rooms {
    /** Enough for every session of the largest server to have its own. A world that needs more is failing to end them. */
    private static final int MOST_ROOMS = 100_000;

    final EntityStore store;
    final Schema schema;
    final NearbyQuery nearby;
    final EventRouter events;
    final WorldCounters counters = new WorldCounters();
    final TickThread tickThread = new TickThread();
    final AppRoom main;

    private final Map<String, AppRoom> byName = new HashMap<>();

    Rooms(SessionContext context) {
        store = context.store();
        schema = context.catalog().schema();
        nearby = new NearbyQuery(store);
        events = new EventRouter(schema, context.counters());
        main = new AppRoom("", this);
    }

    AppRoom named(String name) {
        tickThread.require();
        return name.isEmpty() ? main : byName.computeIfAbsent(name, this::open);
    }

    void forget(AppRoom room) {
        byName.remove(room.name());
    }

    /** How many there are besides the main one. */
    int count() {
        return byName.size();
    }

    private AppRoom open(String name) {
        if (count() == MOST_ROOMS) {
            throw new IllegalStateException(
                    "A world has at most " + MOST_ROOMS + " rooms. Call end() on those that are over.");
        }
        return new AppRoom(name, this);
    }
}
