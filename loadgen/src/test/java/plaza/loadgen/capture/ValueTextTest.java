package plaza.loadgen.capture;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.catalog.Field;

class ValueTextTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0.1, 0.30000000000000004, 0.3",
        "0.05, 0.1, 0.15000000000000002, 0.15",
        "-6.283185307179586, 0.01, 1.4968146928204141, 1.5",
        "0, 0.02454369260617026, 0.07363107781851078, 0.074",
        "0, 100, 300, 300"
    })
    void aValueHasTheDecimalsThatItsStepsNeed(double min, double step, double value, String shown) {
        assertThat(ValueText.rounded(Field.decimal("value", min, 1000, step), value))
                .isEqualTo(shown);
    }

    @Test
    void textCannotReachTheTerminalAsAControlSequence() {
        assertThat(ValueText.text("a\033[2J\nb")).startsWith("\"a").doesNotContain("\033", "\n");
    }
}
