package plaza.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.internal.wire.WireException;
import plaza.loadgen.client.protocol.socketio.EncodedPacket;
import plaza.loadgen.client.protocol.socketio.Packet;
import plaza.loadgen.client.protocol.socketio.PacketDecoder;

class SocketIoFuzzTest {
    private static final int TEXT = 0;
    private static final int BYTES = 1;
    private static final int MAX_ATTACHED_BYTES = 64;

    static Stream<byte[]> seeds() {
        return Stream.of(
                        List.of(
                                text("0/chat,{\"sid\":\"a\"}"),
                                text("2/chat,12[\"say\",{\"to\":[1.5,null]}]"),
                                text("1/chat,")),
                        List.of(text("4{\"message\":\"no\"}"), text("37[]")),
                        List.of(
                                text("62-3[{\"_placeholder\":true,\"num\":1},[{\"_placeholder\":true,\"num\":0}]]"),
                                new Step(BYTES, 0, 0, new byte[] {1, 2}),
                                new Step(BYTES, 0, 0, new byte[0])))
                .map(Step::join);
    }

    @MethodSource("seeds")
    @FuzzTest
    void whateverAServerSendsIsRefusedOrIsAPacketThatCanBeSentOn(byte[] input) {
        PacketDecoder decoder = new PacketDecoder(MAX_ATTACHED_BYTES);
        for (Step step : Step.parse(input)) {
            Optional<Packet> packet;
            try {
                packet = step.kind() % 2 == TEXT
                        ? decoder.onText(new String(step.payload(), UTF_8))
                        : decoder.onBytes(ByteBuffer.wrap(step.payload()));
            } catch (WireException refusal) {
                assertThat(refusal.close().reason()).isNotBlank();
                return;
            }
            packet.ifPresent(SocketIoFuzzTest::sendOn);
        }
    }

    private static void sendOn(Packet packet) {
        EncodedPacket encoded = EncodedPacket.of(packet);
        assertThat(encoded.attachments().stream()
                        .mapToInt(bytes -> bytes.length)
                        .sum())
                .isLessThanOrEqualTo(MAX_ATTACHED_BYTES);
        if (encoded.attachments().isEmpty()) {
            Packet again = new PacketDecoder(0).onText(encoded.text()).orElseThrow();
            assertThat(again)
                    .extracting(Packet::type, Packet::namespace, Packet::ackId)
                    .containsExactly(packet.type(), packet.namespace(), packet.ackId());
        }
    }

    private static Step text(String text) {
        return new Step(TEXT, 0, 0, text.getBytes(UTF_8));
    }
}
