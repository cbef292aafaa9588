package plaza.engine.internal.support.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.text.InputException;

class UnitsTest {
    @ParameterizedTest
    @CsvSource({"250ms,PT0.25S", "1m30s,PT90S", "1.5h,PT90M", "10 min,PT10M", "20S,PT20S", "0,PT0S", "1h 2m,PT62M"})
    void aDurationIsTheSumOfItsParts(String text, Duration expected) {
        assertThat(Units.parseDuration(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "20|Write 20s",
                "-1s|negative",
                "''|not a duration",
                "1m30|not a duration",
                "1,5s|not a duration",
                "30s1m|out of order",
                "99999999999999999999h|too long",
                "0.5ns|whole number"
            })
    void aBadDurationShowsTheFix(String text, String advice) {
        assertThatThrownBy(() -> Units.parseDuration(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(advice);
    }

    @ParameterizedTest
    @CsvSource({"512,512", "64KiB,65536", "256 kib,262144", "1.5MiB,1572864", "4GIB,4294967296"})
    void aSizeIsInPowersOfTwo(String text, long bytes) {
        assertThat(Units.parseSize(text)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"64KB,Write 64KiB", "9999999999999GiB,too large", "0.1KiB,whole number", "lots,not a size"})
    void aBadSizeShowsTheFix(String text, String advice) {
        assertThatThrownBy(() -> Units.parseSize(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(advice);
    }

    @Test
    void aPercentageNeedsItsSign() {
        assertThat(Units.parsePercent("0.7%")).isEqualTo(0.007);
        assertThatThrownBy(() -> Units.parsePercent("0.05")).hasMessageContaining("or 5% if it is a fraction");
    }

    @Test
    void whatIsFormattedReadsBackExactly() {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            long amount = random.nextLong() >>> random.nextInt(6, 64);
            assertThat(Units.parseDuration(Units.formatDuration(Duration.ofNanos(amount))))
                    .hasNanos(amount);
            long bytes = (amount & 0xFFFFF) << random.nextInt(40);
            assertThat(Units.parseSize(Units.formatSize(bytes))).isEqualTo(bytes);
        }
    }

    @Test
    void aTurkishLocaleChangesNothing() {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            assertThat(Units.parseSize("1KIB")).isEqualTo(1024);
            assertThat(Units.formatDuration(Duration.ofMillis(1500))).isEqualTo("1.5s");
            assertThat(Names.fold("PING_HZ")).isEqualTo("pinghz");
        } finally {
            Locale.setDefault(before);
        }
    }
}
