package plaza.loadgen.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MessageTest {
    private final Message message = Message.of(
            "type", "state", "data", Map.of("players", List.of(Map.of("hp", 7, "up", true)), "a.b", 1.5), "gone", null);

    @Test
    void aPathGoesThroughMapsAndLists() {
        assertThat(message.getLong("data.players.0.hp")).isEqualTo(7);
        assertThat(message.at("data.players").get("0.up")).isEqualTo(1);
        assertThat(message.get("data.a.b")).isEqualTo(1.5);
        assertThat(Stream.of("gone", "")).allMatch(message::has);
        assertThat(Stream.of("data.players.1", "data.players.x", "type.length", "gone.x"))
                .noneMatch(message::has);
    }

    @Test
    void numbersAreComparedByValueAndExactly() {
        assertThat(message.is("data.players.0.hp", 7.0)).isTrue();
        assertThat(message.is("missing", null)).isFalse();
        assertThat(Message.of("id", Long.MAX_VALUE).is("id", Long.MAX_VALUE - 1))
                .isFalse();
    }

    @Test
    void aWrongReadSaysWhatIsThere() {
        assertThatThrownBy(() -> message.getText("kind")).hasMessageContaining("Its keys are [type, data, gone]");
        assertThatThrownBy(() -> message.get("type")).hasMessageContaining("is not a number");
        assertThatThrownBy(() -> message.getLong("data.a.b")).hasMessageContaining("is not a whole number");
    }
}
