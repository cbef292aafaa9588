package plaza.loadgen.capture.inspect;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.capture.CaptureEvent;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.stats.SessionNote;
import plaza.engine.internal.wire.ByteReader;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.CommandCodec;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.FrameHeader;
import plaza.engine.internal.wire.Hello;
import plaza.engine.internal.wire.Input;
import plaza.engine.internal.wire.MessageType;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.internal.wire.Runs;
import plaza.engine.internal.wire.Welcome;
import plaza.engine.rules.Keys;
import plaza.loadgen.capture.FrameEvents;
import plaza.loadgen.capture.FrameRecords;
import plaza.loadgen.capture.InputCommands;
import plaza.loadgen.capture.ValueText;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.ClientRecorder;
import plaza.loadgen.client.recording.RecordedClose;
import plaza.loadgen.client.recording.RecordedCommand;
import plaza.loadgen.client.recording.RecordedFigure;

/** Names the parts of each kind of payload. */
final class EventParts {
    private EventParts() {}

    static void ofEvent(CaptureEvent event, Map<String, Object> parts) {
        ByteReader in = event.payload();
        switch (event.kind()) {
            case CLIENT -> {
                ClientProfile profile = ClientProfile.read(in);
                parts.put("cohort", profile.cohort());
                parts.put("reliable", profile.isReliable());
                parts.put("link", profile.link().toString());
            }
            case JOIN -> parts.put("scheduled_ns", in.varint());
            case DISCONNECTED, LOGIN_FAILED -> parts.put("reason", in.text());
            case LABEL -> parts.put("label", in.text());
            case COMMAND -> {
                RecordedCommand command = RecordedCommand.read(in);
                parts.put("name", command.name());
                parts.put("scheduled_ns", command.scheduledNanos());
            }
            case PACE -> {
                long gapNanos = in.varbits();
                parts.put("frame_gap_ns", gapNanos == Long.MAX_VALUE ? "never" : gapNanos);
            }
            case CORRUPT -> {
                parts.put("choice", ValueText.hex(in.u64()));
                parts.put("in", in.u8() == 0 ? "keys" : "values");
            }
            case NOTE -> ofNote(ClientRecorder.readNote(in), parts);
            case CLOSED -> {
                RecordedClose close = RecordedClose.read(in);
                parts.put("code", close.code());
                parts.put("reason", close.reason());
                parts.put("refused", close.isRefusal());
            }
            case SAMPLE -> {
                RecordedFigure sample = RecordedFigure.read(in);
                parts.put("name", sample.name());
                parts.put("duration_ns", sample.amount());
                parts.put("open", sample.isOpen());
            }
            case COUNT -> {
                RecordedFigure count = RecordedFigure.read(in);
                parts.put("name", count.name());
                parts.put("amount", count.amount());
            }
            default -> {}
        }
    }

    static void ofMessage(CaptureEvent event, @Nullable RecordFormat format, Map<String, Object> parts) {
        ByteReader in = event.payload();
        switch (in.u8()) {
            case MessageType.HELLO -> parts.put("name", Hello.read(in).name());
            case MessageType.WELCOME -> {
                Welcome welcome = Welcome.read(in);
                parts.put("session", welcome.sessionId());
                parts.put("resumed", welcome.isResumed());
                parts.put("wire", welcome.wire());
                if (welcome.avatar() != Keys.NONE) {
                    parts.put("avatar", Keys.index(welcome.avatar()));
                }
                parts.put("world", welcome.format().catalog().schema().name());
            }
            case MessageType.FRAME -> ofFrame(event, format, parts);
            case MessageType.INPUT -> ofInput(in, format, parts);
            case MessageType.PONG -> parts.put("ping_us", new Echo().readPong(in).clientMicros);
            case MessageType.PROBE, MessageType.PROBE_REPLY -> parts.put("id", in.u64());
            case MessageType.CLOSE -> {
                parts.put("from", event.kind() == EventKind.UP ? "client" : "server");
                ofClose(Close.read(in), parts);
            }
            default -> {}
        }
    }

    static void ofCommand(CommandCodec command, Map<String, Object> parts) {
        parts.put("command", command.type().name());
        parts.put("command_id", command.id());
        ValueText.putAll(command.type().arguments(), command.values, argument -> "argument." + argument.name(), parts);
    }

    private static void ofFrame(CaptureEvent event, @Nullable RecordFormat format, Map<String, Object> parts) {
        if (format == null) {
            FrameHeader header = new FrameHeader();
            event.readFrame(header);
            parts.put("tick", header.tick);
        } else {
            FrameRecords records = new FrameRecords(event, format);
            int[] counts = new int[FrameRecords.KINDS.size()];
            while (records.next()) {
                counts[records.kind()]++;
            }
            parts.putAll(records.describeHeader());
            parts.put("enters", counts[Runs.ENTERS]);
            parts.put("leaves", counts[Runs.LEAVES]);
            parts.put("updates", counts[Runs.UPDATES]);
            if (records.header().notices.hasEvents()) {
                parts.put(
                        "events",
                        new FrameEvents(records.header(), format.catalog().schema()).countRest());
            }
        }
        parts.put("bytes", event.length());
    }

    private static void ofInput(ByteReader in, @Nullable RecordFormat format, Map<String, Object> parts) {
        Input input = new Input();
        input.read(in);
        if (input.hasAck) {
            parts.put("ack", input.newest);
            parts.put("ack_mask", ValueText.hex(input.mask));
            parts.put("key_digest", ValueText.hex(input.digest));
        }
        if (input.hasPing) {
            parts.put("ping_us", input.clientMicros);
        }
        if (input.eventsReceived > 0) {
            parts.put("events_received", input.eventsReceived);
        }
        if (input.hasCommand && format != null) {
            InputCommands.forEach(input, in, format.catalog().schema(), command -> ofCommand(command, parts));
        }
    }

    private static void ofNote(SessionNote note, Map<String, Object> parts) {
        parts.put("session", note.id());
        parts.put("label", note.label());
        parts.put("stall", note.stallNumber());
        parts.put("stall_us", note.stallMicros());
        Close close = note.close();
        if (close != null) {
            ofClose(close, parts);
        }
    }

    private static void ofClose(Close close, Map<String, Object> parts) {
        parts.put("code", close.code());
        parts.put("reason", close.reason());
    }
}
