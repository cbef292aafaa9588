package plaza.loadgen.spec.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.text.InputException;

class DocumentsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Ramp_Up: 1m30s\nloss: 5%\nsizes: [1KiB, 010]\nfast: on\n---\n",
                "{\n\t\"rampUp\": \"90s\", // soon\n\t\"LOSS\": \"5%\", \"sizes\": [1024, 10], \"fast\": true,\n}",
                "{ramp-up: 90s, loss: 5%, sizes: [1024, 10], fast: yes}"
            })
    void yamlAndJsonReadAlike(String text) {
        Node top = parse(text);
        assertThat(top.asMap(List.of("ramp-up", "loss", "sizes", "fast"))).hasSize(4);
        assertThat(top.get("ramp-up").asDuration()).hasSeconds(90);
        assertThat(top.get("loss").asPercent()).isEqualTo(0.05);
        assertThat(top.get("sizes").asList()).map(Node::asSize).containsExactly(1024L, 10L);
        assertThat(top.get("fast").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "# note/rmap: 1s|f:2: Unknown key 'rmap'. Did you mean 'ramp'?",
                "ramp: 1s/RAMP: 2s|f:2: The key 'RAMP' is already set on line 1",
                "loss: 1%/ramp: 20|f:2: ramp: '20' needs a unit",
                "ramp:|f:1: ramp: Expected a single value but found nothing",
                "loss: 1%|f:1: The key 'ramp' is missing",
                "ramp=1s|f:1: Expected keys with values",
                "loss: &a 1%/ramp: *a|f:2: ramp: '1%'",
                "loss: 1%/ramp: *a|f:2: The alias '*a' has no anchor",
                "ramp: &a [*a]|f:1: The alias '*a' has no anchor",
                "<<: 5|f:1: <<: Expected keys with values",
                "base: &a 1s|f:1: Unknown key 'base'",
                "ramp: 1s/---/ramp: 2s|f:3: A second document",
                "loss: 1%/\tramp: 1s|f:2: This is not valid YAML",
                "{/\"ramp\": \"1s\"|f:2: This is not valid JSON"
            })
    void aMistakeGivesItsFileAndLine(String lines, String message) {
        assertThatThrownBy(() -> {
                    Node top = parse(lines.replace('/', '\n'));
                    top.asMap(List.of("ramp", "loss"));
                    top.get("ramp").asDuration();
                })
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }

    @Test
    void aMapsOwnKeysBeatMergedOnesAndEarlierMapsBeatLaterOnes() {
        Node top = parse("""
    x-time: &time 5s
    x-maps: [&near {ramp: 1s, loss: 1%}, &far {loss: 2%, wait: *time, sizes: &sizes [1, 2]}]
    RAMP: 3s
    <<: [*near, *far]
    again: *sizes
    """);

        assertThat(top.asMap(List.of("ramp", "loss", "wait", "sizes", "again"))).hasSize(5);
        assertThat(top.get("ramp").asDuration()).hasSeconds(3);
        assertThat(top.get("loss").asPercent()).isEqualTo(0.01);
        assertThat(top.get("wait").asDuration()).hasSeconds(5);
        assertThat(top.get("again").asList()).map(Node::asInt).containsExactly(1, 2);
    }

    @Test
    void aliasesOfAliasesAreRefusedPastALimit() {
        StringBuilder text = new StringBuilder("a0: &a0 x\n");
        for (int i = 1; i < 60; i++) {
            text.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }

        assertThatThrownBy(() -> parse(text.toString())).hasMessageContaining("limit of 100000 values");
    }

    @Test
    void deepNestingIsRefused() {
        assertThatThrownBy(() -> parse("[".repeat(100_000))).hasMessageContaining("limit of 32 levels");
    }

    @Test
    void anEmptyFileHasNoKeys() {
        assertThat(parse("# Nothing yet.\n").asMap()).isEmpty();
    }

    private static Node parse(String text) {
        return Documents.parse(text, Path.of("f"));
    }
}
