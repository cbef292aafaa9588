package plaza.loadgen.client.protocol.socketio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.internal.wire.WireException;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Message;
import plaza.loadgen.spec.template.JsonTrees;

class PacketCodecTest {
    private static final int MAX_ATTACHED_BYTES = 1024;
    private static final String PLACEHOLDER = "{\"_placeholder\":true,\"num\":0}";

    private final PacketDecoder decoder = new PacketDecoder(MAX_ATTACHED_BYTES);

    static Stream<Arguments> packets() {
        return Stream.of(
                Arguments.of("0", new Packet(Packet.Type.CONNECT, "/", -1, null)),
                Arguments.of(
                        "0/admin,{\"sid\":\"a\"}", new Packet(Packet.Type.CONNECT, "/admin", -1, Map.of("sid", "a"))),
                Arguments.of("1/admin,", new Packet(Packet.Type.DISCONNECT, "/admin", -1, null)),
                Arguments.of("2[\"tick\"]", new Packet(Packet.Type.EVENT, "/", -1, List.of("tick"))),
                Arguments.of(
                        "20[7,\"é,/\",null]", new Packet(Packet.Type.EVENT, "/", 0, Arrays.asList(7, "é,/", null))),
                Arguments.of(
                        "3/a-1,9007199254740991[]", new Packet(Packet.Type.ACK, "/a-1", Packet.MAX_ACK_ID, List.of())),
                Arguments.of(
                        "4{\"message\":\"no\"}",
                        new Packet(Packet.Type.CONNECT_ERROR, "/", -1, Map.of("message", "no"))));
    }

    @ParameterizedTest
    @MethodSource("packets")
    void aPacketAndItsTextStandForEachOther(String text, Packet packet) {
        assertThat(EncodedPacket.of(packet)).isEqualTo(new EncodedPacket(text, List.of()));
        assertThat(decoder.onText(text)).contains(packet);
    }

    @Test
    void bytesAtAnyDepthTravelAsAttachmentsAndComeBackToTheirPlaces() {
        byte[] first = {1, 2};
        byte[] second = {};
        EncodedPacket sent = EncodedPacket.of(
                new Packet(Packet.Type.ACK, "/up", 3, List.of(first, Map.of("more", List.of(second)))));

        assertThat(sent.text())
                .isEqualTo("62-/up,3[" + PLACEHOLDER + ",{\"more\":[" + PLACEHOLDER.replace('0', '1') + "]}]");
        assertThat(sent.attachments()).containsExactly(first, second);
        assertThat(decoder.onText(sent.text())).isEmpty();
        assertThat(decoder.onBytes(ByteBuffer.wrap(first))).isEmpty();
        Message heard =
                Events.toMessage(decoder.onBytes(ByteBuffer.wrap(second)).orElseThrow());
        assertThat(heard.getLong("ack")).isEqualTo(3);
        assertThat(heard.getBytes("data")).isEqualTo(first);
        assertThat(heard.getBytes("args.1.more.0")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "7",
                "2",
                "2[]",
                "2{}",
                "2[{}]",
                "2[\"a\"",
                "2[\"a\"]x",
                "3[]",
                "1[]",
                "0[]",
                "4",
                "5[\"a\"]",
                "5-1-[\"a\"]",
                "39007199254740992[]",
                "399999999999999999999[]",
                "51001-[\"a\"]"
            })
    void garbageIsRefused(String text) {
        assertThatThrownBy(() -> decoder.onText(text)).isInstanceOf(WireException.class);
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> decoder.onText("2[\"a\"," + "[".repeat(100_000)))
                .hasMessageContaining("nested too deeply");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                PLACEHOLDER + "," + PLACEHOLDER,
                "{\"_placeholder\":true,\"num\":1}",
                "{\"_placeholder\":true,\"num\":-1}",
                "{\"_placeholder\":true,\"num\":\"length\"}"
            })
    void eachPlaceholderNeedsAnAttachmentOfItsOwn(String arguments) {
        decoder.onText("51-[\"a\"," + arguments + "]");
        assertThatThrownBy(() -> decoder.onBytes(ByteBuffer.allocate(1)))
                .hasMessageContaining("no attachment of its own");
    }

    @Test
    void attachmentsComeJustWhenTheyAreDue() {
        assertThatThrownBy(() -> decoder.onBytes(ByteBuffer.allocate(1))).hasMessageContaining("no attachment");
        decoder.onText("51-[\"a\"," + PLACEHOLDER + "]");
        assertThatThrownBy(() -> decoder.onText("2[\"b\"]")).hasMessageContaining("an attachment was due");
    }

    @Test
    void theLimitOnBytesHoldsForEachPacketsAttachmentsTogether() {
        decoder.onText("51-[\"a\"]");
        assertThat(decoder.onBytes(ByteBuffer.allocate(MAX_ATTACHED_BYTES))).isPresent();
        decoder.onText("52-[\"a\"]");
        assertThat(decoder.onBytes(ByteBuffer.allocate(MAX_ATTACHED_BYTES))).isEmpty();
        assertThatThrownBy(() -> decoder.onBytes(ByteBuffer.allocate(1))).hasMessageContaining("more than 1KiB");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"event":"a"}                       | 2["a"]
            {"event":"a","data":null}           | 2["a",null]
            {"event":"a","data":[1,2]}          | 2["a",[1,2]]
            {"event":"a","args":[1,2],"ack":0}  | 20["a",1,2]
            {"callback":4}                      | 34[]
            {"callback":4,"data":"yes"}         | 34["yes"]
            """)
    void aBotsMessageIsAnEventOrAnAnswer(String message, String text) {
        assertThat(EncodedPacket.of(packetOf(message)).text()).isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ["a",1]                           | such as {event: chat, data: hello}
            {"emit":"a"}                      | such as {event: chat, data: hello}
            {"event":"a","x":1}               | put your own fields under 'data'
            {"event":{}}                      | takes the event's name
            {"event":"disconnect"}            | Emit another event
            {"event":"a","args":1}            | a list of them as 'args'
            {"event":"a","args":[],"data":1}  | either one argument
            {"event":"a","ack":true}          | ack: "${seq}"
            {"event":"a","ack":0.5}           | whole number
            {"callback":-1}                   | in the server's event
            """)
    void anyOtherMessageIsRefusedWithItsFix(String message, String fix) {
        assertThatThrownBy(() -> packetOf(message))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(fix);
    }

    private static Packet packetOf(String message) {
        return Events.toPacket(JsonTrees.parse(message).orElseThrow(), "/");
    }
}
