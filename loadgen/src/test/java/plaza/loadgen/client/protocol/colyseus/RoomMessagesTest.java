package plaza.loadgen.client.protocol.colyseus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.internal.wire.WireException;
import plaza.engine.text.InputException;
import plaza.loadgen.api.Message;
import plaza.loadgen.client.protocol.colyseus.state.SchemaReader;

class RoomMessagesTest {
    private static final HexFormat HEX = HexFormat.of();

    static Stream<Message> messages() {
        return Stream.of(
                Message.of("type", "ready"),
                Message.of("type", 300L, "data", null),
                Message.of("type", "広場".repeat(20), "data", Map.of("list", List.of(-1L, 0.5, true, "é"))),
                Message.of("type", "ids", "data", List.of(1_800_000_000_000_000L, Long.MIN_VALUE + 1)));
    }

    @ParameterizedTest
    @MethodSource("messages")
    void aMessageReadsAsItWasWritten(Message message) {
        assertThat(read(RoomMessages.write(message)).value()).isEqualTo(message.value());
    }

    @Test
    void bytesTravelAsTheyAre() {
        byte[] written = RoomMessages.write(Message.of("type", 1, "bytes", new byte[] {2, 3}));
        assertThat(HEX.formatHex(written)).isEqualTo("11010203");
        assertThat(read(written).getBytes("bytes")).containsExactly(2, 3);
    }

    @Test
    void aLargeWholeNumberIsSentAsADoubleSoThatTheRoomGetsNoBigInt() {
        assertThat(HEX.formatHex(MessagePackTrees.write(1L << 40))).isEqualTo("cb4270000000000000");
    }

    @Test
    void aDateIsItsMillisecondsAndUndefinedIsNull() {
        assertThat(read(HEX.parseHex("0da161de0002a164d6ff00000005a175d40000")))
                .hasToString("{type=a, data={d=5000, u=null}}");
    }

    @Test
    void aResponseHasTheNumberOfItsRequest() {
        assertThat(HEX.formatHex(RoomMessages.write(Message.of("type", "a", "request", 7, "data", 1))))
                .isEqualTo("1507a16101");
        assertThat(read(HEX.parseHex("16070102"))).hasToString("{type=__response, request=7, status=rejected, data=2}");
    }

    @Test
    void fieldsBesideTheTypeAreRefusedWithTheRightShape() {
        assertThatThrownBy(() -> RoomMessages.write(Message.of("type", "move", "x", 1)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("{type: move, data: {x: 1}}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c1", "db7fffffff", "c67fffffff", "dd7fffffff", "0101", "c70cff000000007fffffffffffffff"})
    void dataThatIsNotMessagePackIsRefusedWhateverLengthItClaims(String hex) {
        assertThatThrownBy(() -> MessagePackTrees.read(HEX.parseHex(hex))).isInstanceOf(WireException.class);
    }

    @Test
    void dataThatIsNestedTooDeeplyIsRefused() {
        assertThatThrownBy(() -> MessagePackTrees.read(HEX.parseHex("91".repeat(100_000))))
                .hasMessage("a message is nested more than 64 deep");
    }

    private static Message read(byte[] bytes) {
        return RoomMessages.read(bytes[0], new SchemaReader().wrap(bytes, 1, bytes.length - 1));
    }
}
