package plaza.engine.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedClockTest {
    private static final long MILLI = 1_000_000;

    private final ClockOffset shared = new ClockOffset();

    @ParameterizedTest
    @CsvSource({"0, 5", "0, 60000", "100, 150"})
    void clientsOfTwoServersEachKeepTheirOwnServersTime(long linkMillis, long apartMillis) {
        ClockOffset first = shared.forOneClient(linkMillis * MILLI);
        ClockOffset second = shared.forOneClient(linkMillis * MILLI);

        exchange(first, 0, linkMillis, linkMillis);
        exchange(second, apartMillis, linkMillis, linkMillis);

        assertThat(first.toLocalNanos(0)).isZero();
        assertThat(second.toLocalNanos(0)).isEqualTo(-apartMillis * MILLI);
    }

    @Test
    void aClientThatIsServedLateLearnsFromTheOthersOfItsServer() {
        ClockOffset late = shared.forOneClient(0);

        exchange(shared.forOneClient(0), 9000, 1, 1);
        exchange(shared.forOneClient(0), 5000, 1, 1);
        exchange(late, 5000, 1, 41);

        assertThat(late.toLocalNanos(0)).isEqualTo(-5000 * MILLI);
        assertThat(shared.servers()).hasSize(2);
    }

    @Test
    void aClientThatReconnectsToAnotherServerTakesItsTime() {
        ClockOffset client = shared.forOneClient(0);

        exchange(client, 9000, 1, 1);
        exchange(client, 5000, 1, 1);

        assertThat(client.toLocalNanos(0)).isEqualTo(-5000 * MILLI);
    }

    private static void exchange(ClockOffset client, long aheadMillis, long upMillis, long downMillis) {
        client.add((upMillis + aheadMillis) * MILLI, (downMillis - aheadMillis) * MILLI, 1000 * MILLI);
    }
}
