package plaza.loadgen.oracle;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.client.Client;
import plaza.engine.client.ClientListener;
import plaza.engine.client.Event;
import plaza.engine.client.Frame;

/** Holds one client's events and reliable commands to coming once, in order and on time. */
final class MessageCheck implements ClientListener {
    static final Field WORDS = Field.text("words", 40);
    static final CommandType ORDER = CommandType.of("order", WORDS).reliable();

    private static final long DELAY_NANOS = 2 * Trial.TICK_NANOS;
    private static final int SERVERS_QUEUE = 1024;

    long eventsHeard;
    long eventsMissed;
    long ordersApplied;

    private final Oracle oracle;
    private final int id;
    private final Supplier<Client> client;
    private Viewer session;
    /** Of this session: the events heard or missed, and the reliable commands sent. */
    private int eventCount;

    private final List<String> orders = new ArrayList<>();
    private long confirmed;
    private long playedTick;
    private long playedNanos;
    private boolean isRestarting;

    MessageCheck(Oracle oracle, int id, Supplier<Client> client) {
        this.oracle = oracle;
        this.id = id;
        this.client = client;
    }

    /** Sends a reliable command that no other session sends. */
    void order(long nowNanos) {
        String words = session == null ? "" : "№" + orders.size() + " of " + session.avatar();
        long given = client.get().send(ORDER, List.of(words), nowNanos);
        if (given != 0) {
            orders.add(words);
            require(given == orders.size(), "a reliable command has the wrong id");
        }
    }

    /** Whether nothing is still on its way in either direction. */
    boolean isComplete() {
        return session != null && eventCount == session.events.size() && confirmed == orders.size();
    }

    @Override
    public void onWelcome(long sessionId, boolean isResumed, long nowNanos) {
        Viewer welcomed = oracle.viewerOf(client.get().avatar());
        require(isResumed == (welcomed == session), "it resumed a session that was not its own");
        if (!isResumed) {
            checkOrders();
            require(welcomed.id() == sessionId, "the session's id is not that of its welcome");
            session = welcomed;
            eventCount = 0;
            confirmed = 0;
            orders.clear();
        }
    }

    @Override
    public void onRestart() {
        isRestarting = true;
    }

    @Override
    public void onFrameApplied(Frame frame, long atNanos) {
        // A restart plays its frame at once, ahead of the events.
        playedTick = isRestarting ? 0 : frame.tick();
        playedNanos = atNanos;
        isRestarting = false;
    }

    @Override
    public void onEventsMissed(long count) {
        eventCount += (int) count;
        eventsMissed += count;
        require(eventCount + SERVERS_QUEUE <= session.events.size(), "it missed events for which the queue had room");
    }

    @Override
    public void onEvent(Event event, long atNanos) {
        require(eventCount < session.events.size(), "it heard an event that was not sent to it");
        SentEvent sent = session.events.get(eventCount++);
        List<Object> values = event.type().fields().stream()
                .<Object>map(
                        field -> field.kind() == Field.Kind.TEXT ? event.getText(field) : (Object) event.getLong(field))
                .toList();
        if (!event.is(sent.type()) || event.tick() != sent.tick() || !values.equals(sent.expected())) {
            throw new AssertionError(
                    "Client " + id + " heard " + values + " of tick " + event.tick() + " in place of " + sent);
        }
        require(event.scheduledNanos() == event.tick() * Trial.TICK_NANOS, "an event has the time of another tick");
        require(
                atNanos >= event.scheduledNanos() + DELAY_NANOS || client.get().state() != Client.State.OPEN,
                "an event was played early");
        require(
                playedTick <= event.tick() || playedNanos <= event.arrivedNanos(),
                "a later frame overtook an event that waited");
        eventsHeard++;
    }

    @Override
    public void onReliableApplied(long applied, long nowNanos) {
        require(
                applied > confirmed && applied <= session.orders.size(),
                "a command was confirmed that the world has not had");
        ordersApplied += applied - confirmed;
        confirmed = applied;
        checkOrders();
    }

    @Override
    public String toString() {
        return session == null
                ? "client " + id + ", never welcomed"
                : "client %d, with %d of %d events and %d of %d commands"
                        .formatted(id, eventCount, session.events.size(), confirmed, orders.size());
    }

    private void checkOrders() {
        int applied = session == null ? 0 : session.orders.size();
        require(
                applied == 0 || (applied <= orders.size() && session.orders.equals(orders.subList(0, applied))),
                "the world did not have its commands once each and in order");
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError("Client " + id + ": " + otherwise);
        }
    }
}
