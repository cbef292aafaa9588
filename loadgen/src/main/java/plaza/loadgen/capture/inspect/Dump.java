package plaza.loadgen.capture.inspect;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Schema;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.CaptureReader;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Input;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.capture.FrameEvents;
import plaza.loadgen.capture.FrameRecords;
import plaza.loadgen.capture.InputCommands;
import plaza.loadgen.capture.KnownPositions;
import plaza.loadgen.capture.RecordFormats;
import plaza.loadgen.capture.WorldEvents;

/** Turns the events that pass a filter into lines. */
public final class Dump implements Consumer<CaptureEvent> {
    /** By their type byte. */
    private static final List<String> MESSAGES =
            List.of("unreadable", "hello", "welcome", "frame", "input", "pong", "probe", "probe_reply", "close");

    static final List<String> EVENTS = Stream.of(EventKind.values())
            .map(kind -> kind.name().toLowerCase(Locale.ROOT))
            .toList();

    private static final String EVENT = "event";
    private static final String EVENTS_MISSED = "events_missed";
    private static final String RELIABLE_COMMAND = "reliable_command";

    /** Every kind of line. */
    public static final List<String> KINDS = Stream.of(
                    MESSAGES,
                    FrameRecords.KINDS,
                    List.of(EVENT, EVENTS_MISSED, RELIABLE_COMMAND),
                    EVENTS,
                    List.of(MessageDump.STATE))
            .flatMap(List::stream)
            .filter(kind -> !kind.equals("down") && !kind.equals("up"))
            .toList();

    /** Which lines to give. No clients or no entities means all of them. */
    public record Filter(Set<Integer> clients, Set<Integer> entities, Set<String> kinds, long fromNanos, long toNanos) {
        boolean includes(int client) {
            return clients.isEmpty() || clients.contains(client);
        }

        boolean isInTime(CaptureEvent event) {
            return fromNanos <= event.nanos() && event.nanos() <= toNanos;
        }

        boolean passes(CaptureEvent event, String kind) {
            return kinds.contains(kind) && isInTime(event);
        }
    }

    private record Connection(long sessionId, KnownPositions positions) {}

    private final Filter filter;
    private final Consumer<EventLine> out;
    private final boolean wantsRecords;
    private final RecordFormats formats = new RecordFormats();
    private final Map<Integer, Connection> connections = new HashMap<>();
    private final WorldEvents worldEvents = new WorldEvents(this::emitWorldEvent);

    public Dump(Filter filter, Consumer<EventLine> out) {
        this.filter = filter;
        this.out = out;
        wantsRecords = FrameRecords.KINDS.stream().anyMatch(filter.kinds()::contains);
    }

    /** The one that suits the capture's format. */
    public static Consumer<CaptureEvent> of(CaptureReader capture, Filter filter, Consumer<EventLine> out) {
        return capture.holdsMessages() ? new MessageDump(capture, filter, out) : new Dump(filter, out);
    }

    @Override
    public void accept(CaptureEvent event) {
        if (!filter.includes(event.client())) {
            return;
        }
        formats.observe(event);
        if (event.kind() != EventKind.DOWN && event.kind() != EventKind.UP) {
            emit(event, EVENTS.get(event.kind().ordinal()), parts -> EventParts.ofEvent(event, parts));
            worldEvents.accept(event);
            return;
        }
        try {
            if (filter.isInTime(event)) {
                emitMessage(event, formats.of(event.client()));
            }
            if (wantsRecords) {
                followRecords(event, formats.of(event.client()));
            }
            worldEvents.accept(event);
        } catch (WireException fault) {
            // The capture is sound: it was the peer that sent nonsense.
            emit(
                    event,
                    MESSAGES.get(0),
                    parts -> parts.put("reason", fault.close().reason()));
        }
    }

    private void emitMessage(CaptureEvent event, @Nullable RecordFormat format) {
        int type = event.payload().u8();
        emit(
                event,
                MESSAGES.get(type < MESSAGES.size() ? type : 0),
                parts -> EventParts.ofMessage(event, format, parts));
        if (format != null && event.is(EventKind.UP, MessageType.INPUT)) {
            emitReliableCommands(event, format.catalog().schema());
        }
    }

    private void emitReliableCommands(CaptureEvent event, Schema schema) {
        ByteReader in = event.message();
        Input input = new Input();
        input.read(in);
        if (input.hasReliableCommands) {
            InputCommands.forEach(
                    input,
                    in,
                    schema,
                    command -> emit(event, RELIABLE_COMMAND, parts -> EventParts.ofCommand(command, parts)));
        }
    }

    private void emitWorldEvent(CaptureEvent frame, FrameEvents event, long missedBefore) {
        if (missedBefore > 0) {
            emit(frame, EVENTS_MISSED, parts -> parts.put("count", missedBefore));
        }
        emit(frame, EVENT, parts -> {
            parts.put("tick", event.tick());
            parts.put("event_number", event.number());
            parts.putAll(event.describe());
        });
    }

    /** Reads the frames before {@code --from} too, since a compact update builds on them. */
    private void followRecords(CaptureEvent event, @Nullable RecordFormat format) {
        Connection connection = connections.get(event.client());
        if (event.is(EventKind.DOWN, MessageType.WELCOME)) {
            long sessionId = Welcome.read(event.message()).sessionId();
            if (connection == null || connection.sessionId() != sessionId) {
                connections.put(event.client(), new Connection(sessionId, new KnownPositions()));
            }
        } else if (event.is(EventKind.DOWN, MessageType.FRAME)
                && connection != null
                && format != null
                && event.nanos() <= filter.toNanos()) {
            emitRecords(event, new FrameRecords(event, format).following(connection.positions()));
        }
    }

    private void emitRecords(CaptureEvent event, FrameRecords records) {
        while (records.next()) {
            if (filter.entities().isEmpty() || filter.entities().contains(records.entity())) {
                emit(event, FrameRecords.KINDS.get(records.kind()), parts -> {
                    parts.put("tick", records.header().tick);
                    parts.put("entity", records.entity());
                    records.describe(parts);
                });
            }
        }
    }

    private void emit(CaptureEvent event, String kind, Consumer<Map<String, Object>> describe) {
        if (filter.passes(event, kind)) {
            Map<String, Object> parts = new LinkedHashMap<>();
            describe.accept(parts);
            out.accept(new EventLine(event.nanos(), event.client(), kind, parts));
        }
    }
}
