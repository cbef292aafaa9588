package plaza.loadgen.report.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TimelineSumTest {
    /** A generator whose clients each get 20 frames a second throughout, and which takes a reading at each step. */
    private record Generator(long startMillis, long lengthMillis, long stepMillis, long clients) {
        static Generator drawnFrom(Random random, long longestMillis) {
            long lengthMillis = longestMillis / 2 + random.nextLong(longestMillis / 2);
            return new Generator(
                    random.nextLong(random.nextBoolean() ? 50 : longestMillis / 2),
                    lengthMillis,
                    Math.max(1000L << random.nextInt(3), lengthMillis / 20),
                    1 + random.nextInt(500));
        }

        long endMillis() {
            return startMillis + lengthMillis;
        }

        long framesBy(long millis) {
            return clients * Math.max(0, Math.min(millis - startMillis, lengthMillis)) / 50;
        }

        List<Interval> timeline() {
            Timeline timeline = new Timeline();
            for (long from = 0; from < lengthMillis; from += stepMillis) {
                long until = Math.min(from + stepMillis, lengthMillis);
                Tally tally = new Tally();
                tally.add(Counter.FRAMES, framesBy(startMillis + until) - framesBy(startMillis + from));
                tally.add(Counter.REBUILDS, 1);
                tally.record(Metric.RTT, until);
                timeline.add(from, until, clients, tally);
            }
            return timeline.intervals().stream()
                    .map(interval -> interval.shiftedBy(startMillis))
                    .toList();
        }
    }

    @Test
    void shardsThatStartApartChartTheFramesThatArrived() {
        List<Interval> sum = Timeline.sideBySide(
                List.of(new Generator(0, 4000, 1000, 20).timeline(), new Generator(280, 4000, 1000, 20).timeline()));

        assertThat(sum).extracting(Interval::endMillis).containsExactly(1000L, 2000L, 3000L, 4000L, 4280L);
        assertThat(sum)
                .extracting(interval -> Math.round(interval.count(Counter.FRAMES) / interval.seconds()))
                .containsExactly(688L, 800L, 800L, 800L, 400L);
        assertThat(sum.subList(1, 5)).extracting(Interval::connected).containsExactly(40L, 40L, 40L, 20L);
    }

    @Test
    void shardsThatEndAMomentApartEndInOneIntervalWithAllTheirClients() {
        List<Interval> sum = Timeline.sideBySide(
                List.of(new Generator(0, 2000, 1000, 20).timeline(), new Generator(7, 2000, 1000, 20).timeline()));

        assertThat(sum).extracting(Interval::endMillis).containsExactly(1000L, 2007L);
        assertThat(sum).extracting(Interval::connected).containsExactly(40L, 40L);
    }

    @Test
    void aRampIsFollowedBetweenItsReadings() {
        List<Interval> ramp = LongStream.range(0, 3)
                .mapToObj(i -> Interval.of(i * 1000 + 250, i * 1000 + 1250, 100 * (i + 1), new Tally()))
                .toList();

        assertThat(Timeline.sideBySide(List.of(ramp)))
                .extracting(Interval::connected)
                .containsExactly(75L, 175L, 275L, 300L);
    }

    @Test
    void nothingIsLostFromIntervalsWithNoLengthOrBeforeTheStart() {
        Interval instant = new Interval(1000, 1000, 5, Map.of(Counter.FRAMES, 3L), Map.of());
        Interval early = new Interval(-1_000_000_000, 500, 5, Map.of(Counter.FRAMES, 7L), Map.of());

        List<Interval> sum = Timeline.sideBySide(
                List.of(List.of(early, instant), List.of(), new Generator(0, 2000, 1000, 1).timeline()));

        assertThat(sum).extracting(interval -> interval.count(Counter.FRAMES)).containsExactly(27L, 23L);
        assertThat(Timeline.sideBySide(List.of(List.of()))).isEmpty();
    }

    static LongStream seeds() {
        return LongStream.range(0, 60);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyShardsAddUpToAdjoiningIntervalsWithTheTrueFigures(long seed) {
        Random random = new Random(seed);
        long longestMillis = 300L << seed % 16;
        List<Generator> generators = Stream.generate(() -> Generator.drawnFrom(random, longestMillis))
                .limit(1 + random.nextInt(4))
                .toList();
        long firstStartMillis =
                generators.stream().mapToLong(Generator::startMillis).min().orElseThrow();
        List<Generator> shards = generators.stream()
                .map(each -> new Generator(
                        each.startMillis - firstStartMillis, each.lengthMillis, each.stepMillis, each.clients))
                .toList();
        List<List<Interval>> timelines =
                shards.stream().map(Generator::timeline).toList();

        List<Interval> sum = Timeline.sideBySide(timelines);

        assertThat(sum).hasSizeBetween(1, Timeline.MAX_INTERVALS);
        long endMillis = 0;
        for (Interval interval : sum) {
            assertThat(interval.startMillis()).isEqualTo(endMillis).isLessThan(interval.endMillis());
            endMillis = interval.endMillis();
            assertIsTrueTo(shards, interval);
        }
        assertThat(endMillis)
                .isEqualTo(shards.stream().mapToLong(Generator::endMillis).max().orElseThrow());
        List<Interval> parts = timelines.stream().flatMap(List::stream).toList();
        List<ToLongFunction<Interval>> figures = List.of(
                interval -> interval.count(Counter.FRAMES),
                interval -> interval.count(Counter.REBUILDS),
                interval -> interval.histogram(Metric.RTT).count());
        assertThat(figures).allSatisfy(figure -> assertThat(total(sum, figure)).isEqualTo(total(parts, figure)));
    }

    private static void assertIsTrueTo(List<Generator> shards, Interval interval) {
        long endMillis = interval.endMillis();
        long frames = total(shards, shard -> shard.framesBy(endMillis) - shard.framesBy(interval.startMillis()));
        // Each shard's count is rounded at both ends of the interval.
        assertThat(interval.count(Counter.FRAMES)).isCloseTo(frames, within(2L * shards.size()));

        // A shard's clients are in doubt only before its first reading, and for a moment after its last.
        long certain = total(
                shards,
                shard -> endMillis >= shard.startMillis + Math.min(shard.stepMillis, shard.lengthMillis)
                                && endMillis <= shard.endMillis()
                        ? shard.clients
                        : 0);
        long possible = total(
                shards,
                shard -> endMillis > shard.startMillis && endMillis <= shard.endMillis() + 100 ? shard.clients : 0);
        assertThat(interval.connected()).isBetween(certain, possible);
    }

    private static <T> long total(List<T> items, ToLongFunction<T> figure) {
        return items.stream().mapToLong(figure).sum();
    }
}
