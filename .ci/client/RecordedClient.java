package plaza.engine.play;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.EventType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.client.Client;
import plaza.engine.client.ClientSettings;
import plaza.engine.internal.uplink.Arrival;
import plaza.engine.internal.uplink.PolledUplink;
import plaza.engine.internal.wire.MessageType;

/** A Java client, and the steps that replay.js takes the JavaScript one through. It is its client's uplink. */
final class RecordedClient implements PolledUplink {
    final List<Map<String, Object>> steps = new ArrayList<>();
    final GameClient client;

    private final VirtualUplink link;
    private final List<String> news = new ArrayList<>();
    private final List<String> comingsAndGoings = new ArrayList<>();
    private final List<Object> events = new ArrayList<>();
    private long lastStepNanos;
    private boolean isSilent;

    RecordedClient(ClientSettings settings, VirtualUplink link) {
        this.link = link;
        client = new GameClient(settings, this);
        client.onJoin(() -> news.add("join"));
        client.onResume(() -> news.add("resume"));
        client.onClose(close -> news.add("close " + close.code() + " " + close.willReconnect()));
        client.onEnter(entity -> comingsAndGoings.add("enter " + entity.key()));
        client.onLeave(entity -> comingsAndGoings.add("leave " + entity.key()));
        client.onEvent(event -> events.add(
                List.of(event.type(), valuesOf(event, schema().events(), EventType::name, EventType::fields))));
    }

    /** Nothing more arrives on the present connection. */
    void silenceConnection() {
        isSilent = true;
    }

    void update() {
        client.poll();
        Map<String, Object> step = note("update", nowNanos());
        step.put("news", drain(news));
        step.put("comingsAndGoings", drain(comingsAndGoings));
        step.put("events", drain(events));
        if (client.state() == Client.State.OPEN) {
            step.put("avatar", client.avatar().map(Entity::key).orElse(-1L));
            step.put("entities", client.entities().stream().map(this::describe).toList());
        }
    }

    void send(CommandType type, List<Object> arguments) {
        boolean isSent = client.send(type.name(), arguments.toArray());
        note("send", nowNanos()).putAll(Map.of("name", type.name(), "values", arguments, "isSent", isSent));
    }

    @Override
    public void connect() {
        isSilent = false;
        link.connect();
        note("connect", nowNanos());
    }

    @Override
    public Arrival poll() {
        Arrival arrival = isSilent ? null : link.poll();
        if (arrival instanceof Arrival.Opened) {
            note("open", arrival.atNanos());
        } else if (arrival instanceof Arrival.Received received && received.message()[0] != MessageType.PROBE) {
            // A probe is a WebSocket's ping, which a page never sees.
            note("message", arrival.atNanos()).put("base64", received.message());
        } else if (arrival instanceof Arrival.Ended ended) {
            note("close", arrival.atNanos()).put("code", ended.code());
        }
        return arrival;
    }

    @Override
    public Arrival await(long deadlineNanos) {
        return poll();
    }

    @Override
    public void send(byte[] bytes, int length) {
        link.send(bytes, length);
    }

    @Override
    public void disconnect() {
        link.disconnect();
    }

    @Override
    public boolean isReliable() {
        return true;
    }

    @Override
    public long nowNanos() {
        return link.nowNanos();
    }

    @Override
    public void close() {
        link.close();
    }

    /** A message that is held up behind another arrives with that one. */
    private Map<String, Object> note(String kind, long atNanos) {
        lastStepNanos = Math.max(lastStepNanos, atNanos);
        Map<String, Object> step = new HashMap<>(Map.of("kind", kind, "millis", lastStepNanos / 1e6));
        steps.add(step);
        return step;
    }

    private List<Object> describe(Entity entity) {
        Position at = entity.serverPosition();
        List<Object> values = valuesOf(entity, schema().entityTypes(), EntityType::name, EntityType::fields);
        return List.of(entity.key(), entity.x(), entity.y(), List.of(entity.type(), at.x(), at.y(), values));
    }

    private Schema schema() {
        return client.schema().orElseThrow();
    }

    private static <T> List<Object> valuesOf(
            Values values, List<T> types, Function<T, String> nameOf, Function<T, List<Field>> fieldsOf) {
        return types.stream()
                .filter(type -> nameOf.apply(type).equals(values.type()))
                .flatMap(type -> fieldsOf.apply(type).stream())
                .filter(field -> values.has(field.name()))
                .<Object>map(field -> switch (field.kind()) {
                    case TEXT -> values.getText(field.name());
                    case INT64 -> values.getLong(field.name()) + "n";
                    case BOOLEAN -> values.getBoolean(field.name());
                    case INTEGER, DECIMAL -> values.get(field.name());
                })
                .toList();
    }

    private static <T> List<T> drain(List<T> list) {
        List<T> copy = List.copyOf(list);
        list.clear();
        return copy;
    }
}
