package plaza.engine.internal.support.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    private static final List<String> NAMES = List.of("PingHz", "OnStall", "Workers", "CollapseBelowWorkUnits");

    @ParameterizedTest
    @CsvSource({"wrokers,Workers", "collapse,CollapseBelowWorkUnits", "ping_rate,PingHz", "on-stal,OnStall"})
    void theNearestNameForgivesSlipsAndFragments(String given, String nearest) {
        assertThat(Names.nearest(given, NAMES)).isEqualTo(nearest);
    }

    @Test
    void anUnknownNameIsRepeatedShortAndHarmless() {
        String message = Names.unknown("option", "\033[2J" + "x".repeat(1_000_000), NAMES)
                .getMessage();
        assertThat(message).startsWith("Unknown option '\\u001b[2Jxx").hasSizeLessThan(250);
    }

    @Test
    void anEnumMatchesInAnySpelling() {
        assertThat(Names.parseEnum("state", "Timed-Waiting", Thread.State.class))
                .isEqualTo(Thread.State.TIMED_WAITING);
    }
}
