package plaza.loadgen.report.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmountsTest {
    @ParameterizedTest
    @CsvSource({
        "999, 999 ms",
        "2010, 2.01 s",
        "119000, 119 s",
        "119600, 2 min",
        "1000000, 16 min 40 s",
        "3603000, 1 h 3 s",
        "-150000, -2 min 30 s"
    })
    void aLongTimeIsInMinutesAndHours(long millis, String text) {
        assertThat(Amounts.format(Duration.ofMillis(millis))).isEqualTo(text);
    }
}
