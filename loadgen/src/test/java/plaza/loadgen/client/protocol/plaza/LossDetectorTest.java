package plaza.loadgen.client.protocol.plaza;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LossDetectorTest {
    @Test
    void framesThatAreOnlyOvertakenAreNotLost() {
        Random random = new Random(1);
        List<Long> arrivals = LongStream.range(0, 5000)
                .filter(sequence -> sequence == 4999 || (random.nextInt(10) > 0 && sequence / 100 != 7))
                .mapToObj(sequence -> Map.entry(sequence, sequence + random.nextInt(LossDetector.HORIZON)))
                .sorted(Comparator.comparing(Map.Entry::getValue))
                .map(Map.Entry::getKey)
                .toList();
        LossDetector gaps = new LossDetector();

        assertThat(arrivals.stream().mapToLong(gaps::arrived).sum() + gaps.open())
                .isEqualTo(5000 - arrivals.size());
    }

    @Test
    void aLossIsKnownOnceItIsOverTheHorizon() {
        LossDetector gaps = new LossDetector();

        assertThat(LongStream.range(1, LossDetector.HORIZON).map(gaps::arrived)).containsOnly(0L);
        assertThat(gaps.arrived(LossDetector.HORIZON)).isOne();
        assertThat(gaps.arrived(0) + gaps.open()).isZero();
    }
}
