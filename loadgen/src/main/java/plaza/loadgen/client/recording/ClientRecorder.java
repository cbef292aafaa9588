package plaza.loadgen.client.recording;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.CommandType;
import plaza.engine.client.ClockOffset;
import plaza.engine.internal.capture.CaptureWriter;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.ByteWriter;
import plaza.engine.internal.wire.Close;

/** Records all that happens to one client, all that it does, and what it sends. */
public final class ClientRecorder {
    /** Records nothing. */
    public static final ClientRecorder NONE = new ClientRecorder(null, 0, clock -> 0, null);

    private final @Nullable CaptureWriter capture;
    private final int client;
    private final ToIntFunction<ClockOffset> clockNumbers;
    private final ByteWriter payload = new ByteWriter();
    private final MessageRecorder messages;
    /** The time of the last poll or event, which is also that of the messages that it makes the client send. */
    private long latestNanos;

    /** Takes the way to tell apart the clock estimates that clients share, and for a protocol other than plaza's a redactor. */
    public ClientRecorder(
            @Nullable CaptureWriter capture,
            int client,
            ToIntFunction<ClockOffset> clockNumbers,
            @Nullable MessageRedactor redactor) {
        this.capture = capture;
        this.client = client;
        this.clockNumbers = clockNumbers;
        messages = new MessageRecorder(this, redactor);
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

    public MessageRecorder messages() {
        return messages;
    }

    public int numberOf(ClockOffset clock) {
        return clockNumbers.applyAsInt(clock);
    }

    /** The client is about to do what is due. */
    public void onPoll(long nowNanos) {
        if (capture != null) {
            latestNanos = nowNanos;
        }
    }

    public void introduce(ClientProfile profile) {
        if (capture != null) {
            profile.write(payload.clear());
            capture.record(EventKind.CLIENT, client, 0, payload);
        }
    }

    public void event(EventKind kind, long nowNanos) {
        if (capture != null) {
            record(kind, payload.clear(), nowNanos);
        }
    }

    public void event(EventKind kind, long number, long nowNanos) {
        if (capture != null) {
            record(kind, payload.clear().varint(number), nowNanos);
        }
    }

    public void received(byte[] bytes, int offset, int length, long nowNanos) {
        if (capture != null) {
            latestNanos = nowNanos;
            capture.record(EventKind.DOWN, client, nowNanos, bytes, offset, length);
        }
    }

    public void sent(byte[] bytes, int length) {
        if (capture != null) {
            capture.record(EventKind.UP, client, latestNanos, bytes, 0, length);
        }
    }

    public void command(CommandType type, double[] arguments, long scheduledNanos, long nowNanos) {
        if (capture != null) {
            command(type, Arrays.stream(arguments).boxed().toList(), scheduledNanos, nowNanos);
        }
    }

    public void command(CommandType type, List<?> arguments, long scheduledNanos, long nowNanos) {
        if (capture != null) {
            record(
                    EventKind.COMMAND,
                    RecordedCommand.of(scheduledNanos, type, arguments).write(payload.clear()),
                    nowNanos);
        }
    }

    public void corrupt(long choice, boolean inValues, long nowNanos) {
        if (capture != null) {
            record(EventKind.CORRUPT, payload.clear().u64(choice).u8(inValues ? 1 : 0), nowNanos);
        }
    }

    public void disconnected(String reason, long nowNanos) {
        if (capture != null) {
            record(EventKind.DISCONNECTED, payload.clear().text(reason), nowNanos);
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
        record(EventKind.NOTE, payload, nowNanos);
    }

    long latestNanos() {
        return latestNanos;
    }

    void record(EventKind kind, ByteWriter content, long nowNanos) {
        latestNanos = nowNanos;
        requireNonNull(capture).record(kind, client, nowNanos, content);
    }
}
