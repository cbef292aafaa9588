package plaza.engine.internal.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import plaza.engine.options.EngineOptions;

class SessionPolicyTest {
    @Test
    void theDefaultsAtTwentyHertzAreThoseOfTheRules() {
        assertThat(SessionPolicy.of(EngineOptions.defaults(), 20))
                .isEqualTo(new SessionPolicy(20, 5, 60, 12, 60, 12_000, 24, true));
    }

    @Test
    void tinyValuesAreFlooredAndHistoryCoversTheLagBound() {
        EngineOptions options = EngineOptions.defaults()
                .with("CloseStalledAfter", "1ms")
                .with("BaselineHistory", "1")
                .with("PingHz", "1");

        assertThat(SessionPolicy.of(options, 20)).isEqualTo(new SessionPolicy(20, 20, 8, 27, 60, 12_000, 29, true));
    }

    @Test
    void aSessionIdWrapsItsGenerationAndKeepsItsSlot() {
        SessionIds ids = new SessionIds();
        LongStream.range(0, 0xFFFF).forEach(slot -> ids.take());
        ids.release(0x0007_FFFF);

        assertThat(ids.take()).isEqualTo(0x0007_0000);
    }

    @Test
    void whatPiledUpDuringTheServersOwnPauseIsNotAFlood() {
        TokenBucket bucket = new TokenBucket(10, 1);
        bucket.take(0);

        assertThat(IntStream.range(0, 1000)
                        .filter(i -> bucket.take(60_000_000_000L))
                        .count())
                .isEqualTo(600);
    }
}
