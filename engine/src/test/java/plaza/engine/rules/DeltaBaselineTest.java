package plaza.engine.rules;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaBaselineTest {
    @ParameterizedTest
    @ValueSource(ints = {24, 65, 66, 128})
    void aBaselineStartsThoughTheFirstFrameWasLostHoweverLongTheHistory(int history) {
        DeltaBaseline baseline = new DeltaBaseline(Recovery.ACK, history, false);
        baseline.rebuild();
        baseline.sent(0, 0, false);

        AckWindow window = new AckWindow();
        for (long sequence = 1; sequence <= 70; sequence++) {
            baseline.sent(sequence, sequence, false);
            window.observe(sequence);
            baseline.ack(window.newest(), window.mask(), SetDigest.EMPTY);
        }

        assertThat(baseline.baselineSequence()).isEqualTo(70);
    }
}
