package plaza.loadgen.meter;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class GapsTest {
    @Test
    void framesThatAreOnlyOvertakenAreNotLost() {
        Random random = new Random(1);
        List<Long> arrivals = LongStream.range(0, 5000)
                .filter(sequence -> sequence == 4999 || (random.nextInt(10) > 0 && sequence / 100 != 7))
                .mapToObj(sequence -> Map.entry(sequence, sequence + random.nextInt(Gaps.HORIZON)))
                .sorted(Comparator.comparing(Map.Entry::getValue))
                .map(Map.Entry::getKey)
                .toList();
        Gaps gaps = new Gaps();

        assertThat(arrivals.stream().mapToLong(gaps::arrived).sum() + gaps.open())
                .isEqualTo(5000 - arrivals.size());
    }

    @Test
    void aLossIsKnownOnceItIsOverTheHorizon() {
        Gaps gaps = new Gaps();

        assertThat(LongStream.range(1, Gaps.HORIZON).map(gaps::arrived)).containsOnly(0L);
        assertThat(gaps.arrived(Gaps.HORIZON)).isOne();
        assertThat(gaps.arrived(0) + gaps.open()).isZero();
    }
}
