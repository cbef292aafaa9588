package plaza.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.capture.EventKind;
import plaza.engine.internal.wire.ByteWriter;
import plaza.loadgen.client.recording.ClientProfile;

/** The events of small captures of format 2, each with one client that joins, talks, is closed and leaves. */
final class MessageRuns {
    private static final int TEXT = 1;

    /** A masked token, and the serializer's name. */
    static final String HANDSHAKE_START = "0a012a06736368656d61";

    static final Map<String, List<Step>> BY_PROTOCOL = new TreeMap<>(Map.of(
            "json", session(text("{\"type\":\"moved\",\"at\":[1,2.5,null]}"), bytes("0102")),
            "socketio",
                    session(
                            text("42/game,1[\"chat\",\"hi\"]"),
                            text("461-2[{\"_placeholder\":true,\"num\":0}]"),
                            bytes("0102")),
            "colyseus",
                    session(
                            bytes(HANDSHAKE_START + ColyseusFuzzTest.SCHEMA),
                            bytes("0e" + ColyseusFuzzTest.PATCHES.get(0)),
                            bytes("0f" + ColyseusFuzzTest.PATCHES.get(1)),
                            bytes("0da2686981a17801"))));

    private MessageRuns() {}

    static Map<String, String> factsOf(String protocol) {
        return Map.of(CaptureMetadata.PROTOCOL, protocol, "counters", "timeouts", "planned_nanos", "1000000000");
    }

    static List<Step> session(ByteWriter... messages) {
        ByteWriter profile = new ByteWriter();
        ClientProfile.UNKNOWN.write(profile);
        List<Step> events = new ArrayList<>(List.of(
                event(EventKind.CLIENT, profile),
                event(EventKind.JOIN, new ByteWriter().varint(0)),
                event(EventKind.ADMITTED, new ByteWriter())));
        for (ByteWriter message : messages) {
            events.add(event(EventKind.RECEIVED, message));
            events.add(event(EventKind.SENT, message));
        }
        events.addAll(List.of(
                event(
                        EventKind.SAMPLE,
                        new ByteWriter().text("reply").varint(5_000_000).u8(0)),
                event(
                        EventKind.COUNT,
                        new ByteWriter().text("timeouts").varint(1).u8(0)),
                event(EventKind.CLOSED, new ByteWriter().varint(1001).u8(0).text("restarting")),
                event(EventKind.DISMISS, new ByteWriter())));
        return events;
    }

    private static Step event(EventKind kind, ByteWriter payload) {
        return new Step(kind.ordinal(), 0, 1, payload.toArray());
    }

    private static ByteWriter text(String text) {
        return message(TEXT, text.getBytes(UTF_8));
    }

    static ByteWriter bytes(String hex) {
        return message(0, HexFormat.of().parseHex(hex));
    }

    private static ByteWriter message(int flags, byte[] payload) {
        return new ByteWriter().u8(flags).varint(payload.length).raw(payload, 0, payload.length);
    }
}
