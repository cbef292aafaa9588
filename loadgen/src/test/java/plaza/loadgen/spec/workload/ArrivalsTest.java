package plaza.loadgen.spec.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.loadgen.spec.workload.ArrivalSequence.Arrival;

class ArrivalsTest {
    private static final Arrivals STORM = new Arrivals(
            List.of(stage(0, 5), stage(10, 5), stage(4, 105), stage(4, 5), stage(10, 5)),
            DurationRange.parse("2s..6s"));

    @ParameterizedTest
    @CsvSource({"50, 50/s", "50 / s, 50/s", "300/min, 5/s", "1/10s, 6/m", "20/m, 20/m", "7/H, 7/h", "0.5/s, 30/m"})
    void aRateIsReadInAnyUnitOfTime(String typed, String shown) {
        assertThat(ArrivalRate.parse(typed)).hasToString(shown);
    }

    @ParameterizedTest
    @CsvSource({"30s, 30s", "1.5s..2m, 1.5s..2m", "10s...2m, 10s..2m", "10s - 2m, 10s..2m", "10s to 2m, 10s..2m"})
    void aStayIsOneLengthOrARange(String typed, String shown) {
        assertThat(DurationRange.parse(typed)).hasToString(shown);
    }

    @Test
    void eachStageHasTheArrivalsThatItsRatesAddUpTo() {
        List<Arrival> all = drain(new ArrivalSequence(load(STORM)));

        assertThat(IntStream.of(10, 12, 14, 18, 28)
                        .mapToLong(second -> all.stream()
                                .filter(arrival -> arrival.joinNanos() < second * 1e9)
                                .count()))
                .containsExactly(50L, 110L, 270L, 490L, 540L);
        assertThat(all).isSortedAccordingTo(Comparator.comparingLong(Arrival::joinNanos));
        assertThat(all).allMatch(arrival -> Math.abs(arrival.leaveNanos() - arrival.joinNanos() - 4e9) <= 2e9);
        assertThat(STORM.mostAtOnce()).isEqualTo(320);
    }

    @Test
    void arrivalsAtTheTickRateDoNotKeepStepWithTheTick() {
        Arrivals arrivals = new Arrivals(List.of(stage(0, 20), stage(10, 20)), DurationRange.parse("1s"));

        assertThat(drain(new ArrivalSequence(load(arrivals))).stream()
                        .map(arrival -> arrival.joinNanos() / 10_000_000 % 5)
                        .distinct())
                .hasSize(5);
    }

    @Test
    void thePartsShareEveryCohortEvenlyAndMakeUpTheWhole() {
        ArrivalSequence whole = new ArrivalSequence(load(STORM));
        List<Arrival> pooled = new ArrayList<>();
        for (int part = 0; part < 6; part++) {
            List<Arrival> own = drain(whole.part(part % 2, 2).part(part / 2, 3));
            assertThat(own)
                    .hasSize(90)
                    .filteredOn(arrival -> arrival.cohort() == 0)
                    .hasSize(45);
            pooled.addAll(own);
        }

        assertThat(pooled).containsExactlyInAnyOrderElementsOf(drain(whole));
    }

    @Test
    void aLoginComesRoundAgainOnlyAfterItsHoldersStay() {
        Arrivals fixed = new Arrivals(STORM.stages(), DurationRange.parse("4s"));
        List<String> logins =
                IntStream.range(0, 321).mapToObj(number -> "user" + number).toList();
        Workload load = load(fixed).withLogins(logins);

        Map<String, Long> heldUntilNanos = new HashMap<>();
        for (Arrival arrival : drain(new ArrivalSequence(load))) {
            assertThat(heldUntilNanos.getOrDefault(load.loginOf(arrival.id()), 0L))
                    .isLessThanOrEqualTo(arrival.joinNanos());
            heldUntilNanos.put(load.loginOf(arrival.id()), arrival.leaveNanos());
        }
        assertThatThrownBy(() -> load.withLogins(logins.subList(1, 321)))
                .hasMessageContaining("321 clients can arrive");
    }

    @Test
    void scalingKeepsTheShapeAndGivesTheClientsThatWereAskedFor() {
        Stages half = Stages.of(STORM).scaledTo(160);

        assertThat(half.clients()).isEqualTo(160);
        assertThat(half.clientsInAll()).isEqualTo(270);
    }

    private static Arrivals.Stage stage(int seconds, double perSecond) {
        return new Arrivals.Stage(Duration.ofSeconds(seconds), new ArrivalRate(perSecond));
    }

    private static Workload load(Arrivals arrivals) {
        return Workload.defaults()
                .withStages(Stages.of(arrivals))
                .withCohorts(Cohort.parseMix("healthy,hidden", List.of()));
    }

    private static List<Arrival> drain(ArrivalSequence sequence) {
        return Stream.generate(sequence::next).takeWhile(Objects::nonNull).toList();
    }
}
