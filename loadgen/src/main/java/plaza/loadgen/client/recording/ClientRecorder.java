package plaza.loadgen.client.recording;

import java.util.function.LongSupplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.client.ClockOffset;
import plaza.engine.client.Uplink;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;

/** Records all that one client's behaviour depends on, and what it sends. */
public final class ClientRecorder {
    /** Records nothing. */
    public static final ClientRecorder NONE = new ClientRecorder(null, 0, clock -> 0);

    private final @Nullable CaptureWriter capture;
    private final int client;
    private final ToIntFunction<ClockOffset> clockNumbers;
    private final ByteWriter payload = new ByteWriter();

    /** Takes the way to tell apart the clock estimates that clients share. */
    public ClientRecorder(@Nullable CaptureWriter capture, int client, ToIntFunction<ClockOffset> clockNumbers) {
        this.capture = capture;
        this.client = client;
        this.clockNumbers = clockNumbers;
    }

    /** Reads what {@link #note} wrote. */
    public static SessionNote readNote(ByteReader in) {
        long id = in.varint();
        String label = in.text();
        long stallNumber = in.varint();
        long stallMicros = in.varint();
        Close close = in.u8() == 0 ? null : Close.read(in);
        long commandsApplied = in.remaining() > 0 ? in.varint() : SessionNote.NOT_TOLD;
        return new SessionNote(id, label, stallNumber, stallMicros, commandsApplied, close);
    }

    public int numberOf(ClockOffset clock) {
        return clockNumbers.applyAsInt(clock);
    }

    public void introduce(ClientProfile card) {
        if (capture != null) {
            card.write(payload.clear());
            capture.record(EventKind.CLIENT, client, 0, payload);
        }
    }

    public void event(EventKind kind, long nowNanos) {
        if (capture != null) {
            capture.record(kind, client, nowNanos, payload.clear());
        }
    }

    public void event(EventKind kind, long number, long nowNanos) {
        if (capture != null) {
            capture.record(kind, client, nowNanos, payload.clear().varint(number));
        }
    }

    public void message(EventKind direction, byte[] bytes, int offset, int length, long nowNanos) {
        if (capture != null) {
            capture.record(direction, client, nowNanos, bytes, offset, length);
        }
    }

    public void command(CommandType type, double[] arguments, long scheduledNanos, long nowNanos) {
        if (capture != null) {
            RecordedCommand order = new RecordedCommand(scheduledNanos, type.name(), arguments);
            capture.record(EventKind.COMMAND, client, nowNanos, order.write(payload.clear()));
        }
    }

    public void corrupt(long choice, boolean inValues, long nowNanos) {
        if (capture != null) {
            capture.record(
                    EventKind.CORRUPT,
                    client,
                    nowNanos,
                    payload.clear().u64(choice).u8(inValues ? 1 : 0));
        }
    }

    public void disconnected(String reason, long nowNanos) {
        if (capture != null) {
            capture.record(
                    EventKind.DISCONNECTED, client, nowNanos, payload.clear().text(reason));
        }
    }

    public void note(SessionNote note, long nowNanos) {
        if (capture == null) {
            return;
        }
        Close close = note.close();
        payload.clear()
                .varint(note.id())
                .text(note.label())
                .varint(note.stallNumber())
                .varint(note.stallMicros());
        if (close == null) {
            payload.u8(0);
        } else {
            payload.u8(1).varint(close.code()).text(close.reason());
        }
        if (note.commandsApplied() != SessionNote.NOT_TOLD) {
            payload.varint(note.commandsApplied());
        }
        capture.record(EventKind.NOTE, client, nowNanos, payload);
    }

    /** The same way to the server, with what goes up it recorded. */
    public Uplink tap(Uplink link, LongSupplier clockNanos) {
        return capture == null
                ? link
                : new Uplink() {
                    @Override
                    public void connect() {
                        link.connect();
                    }

                    @Override
                    public void send(byte[] bytes, int length) {
                        message(EventKind.UP, bytes, 0, length, clockNanos.getAsLong());
                        link.send(bytes, length);
                    }

                    @Override
                    public void disconnect() {
                        link.disconnect();
                    }

                    @Override
                    public boolean isReliable() {
                        return link.isReliable();
                    }
                };
    }
}
