package plaza.loadgen.experiment.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static plaza.loadgen.experiment.measure.PlantedTimer.timing;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.experiment.measure.timing.ArmTiming;
import plaza.loadgen.experiment.measure.timing.TickCost;

class ShapeTimingTest {
    private static final PlantedExperiment PREFETCH = new PlantedExperiment("GatherPrefetch=off,on");

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"0.9,better,on", "1.1,worse,off", "1.01,no_difference,off"})
    void aPlantedRatioIsFoundThroughNoise(double ratio, String verdict, String recommended) throws IOException {
        JsonNode result = PREFETCH.run(
                (arm, clients) -> timing((arm == 0 ? 1 : ratio) * random.nextDouble(0.995, 1.005), clients));

        assertThat(result.at("/arms/1/tick_time_ratio").asDouble()).isCloseTo(ratio, within(0.01));
        assertThat(result.get("verdict").asText()).isEqualTo(verdict);
        assertThat(result.get("recommended").asText()).isEqualTo(recommended);
        assertThat(result.get("equivalent").asBoolean()).isTrue();
        assertThat(result.get("warnings")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"tick_time,on", "CPU,off"})
    void theMetricDecidesWhenAFasterTickTakesMoreCpu(String metricName, String recommended) throws IOException {
        JsonNode result = new PlantedExperiment(PREFETCH.subject(), metricName, 2, PREFETCH.budget())
                .run((arm, clients) -> timing(new TickCost(2 - arm, 2 + arm, 0), clients));

        assertThat(result.get("recommended").asText()).isEqualTo(recommended);
    }

    @Test
    void ifTheOptionsCodeNeverRanNeitherAValueNorALargerBudgetIsAdvised() throws IOException {
        JsonNode result = PREFETCH.run((arm, clients) -> new ArmTiming(
                new TickCost(random.nextDouble(1, 2), 1, 0), 1, clients, 0, Map.of(Stat.FRAMES_SENT, 1L)));

        assertThat(result.get("exercised").asBoolean(true)).isFalse();
        assertThat(result.get("summary").asText()).contains("never ran").doesNotContain("--budget");
        assertThat(result.get("repeats").asInt()).isEqualTo(4);
        assertThat(result.get("recommended").isNull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"GatherPrefetch,false", "SparseTopology,true"})
    void differentFramesSpoilTheResultOnlyIfTheOptionPromisesTheSameBytes(String option, boolean isValid)
            throws IOException {
        JsonNode result = new PlantedExperiment(option)
                .run((arm, clients) -> new ArmTiming(
                        new TickCost(2 - arm, 1, 0),
                        1,
                        clients,
                        arm,
                        timing(1, 1).counters()));

        assertThat(result.get("valid").asBoolean()).isEqualTo(isValid);
        assertThat(result.get("verdict").asText()).isEqualTo(isValid ? "better" : "inconclusive");
    }

    @Test
    void aBusyCompilerAndMissingClientsAreWarnedOf() throws IOException {
        PlantedTimer timer = new PlantedTimer((arm, clients) -> timing(1, 7));
        timer.compilingShare = 0.6;
        JsonNode result = PREFETCH.run(timer);

        assertThat(result.get("warnings").toString())
                .contains("JIT compiler was still busy", "At most 7 of the 256 clients");
    }

    @Test
    void aClearAnswerEndsTheTimingAtTheFirstLook() throws IOException {
        assertThat(PREFETCH.run((arm, clients) -> timing((1 + arm) * random.nextDouble(0.99, 1.01), clients))
                        .get("repeats")
                        .asInt())
                .isEqualTo(4);
    }

    @Test
    void withoutAnAnswerItUsesTheBudgetAndSaysHowFarApartTheValuesCanBe() throws IOException {
        AtomicInteger rounds = new AtomicInteger();
        PlantedTimer timer = new PlantedTimer((arm, clients) ->
                timing(arm == 0 ? 1 : Math.exp(rounds.incrementAndGet() % 2 == 0 ? 0.1 : -0.1), clients));
        JsonNode result = PREFETCH.run(timer);

        assertThat(timer.nowNanos).isEqualTo(PREFETCH.budget().toNanos());
        assertThat(result.get("verdict").asText()).isEqualTo("inconclusive");
        // Student's t is 1.832 for 4% and 23 degrees of freedom, and the standard error is 0.1 / sqrt(23).
        assertThat(result.at("/arms/1/tick_time_at_most_apart").asDouble()).isCloseTo(0.0389, within(0.0001));
        assertThat(result.get("summary").asText()).contains("at most 3.9% apart", "would settle it");
    }

    @Test
    void aBusyMachineIsNamedInPlaceOfARecommendation() throws IOException {
        PlantedTimer timer = new PlantedTimer((arm, clients) -> timing(2 - arm, clients));
        timer.otherLoadShare = 0.25;
        JsonNode result = PREFETCH.run(timer);

        assertThat(result.get("busy").asBoolean()).isTrue();
        assertThat(result.get("warnings").toString()).contains("other processes took 25%");
        assertThat(result.get("summary").asText()).endsWith("because the machine was busy.");
        assertThat(result.get("recommended").isNull()).isTrue();
        assertThat(timer.served).isEmpty();
    }

    @Test
    void aGainIsSetAgainstAWholeServerThatHasTheFirstValue() throws IOException {
        PlantedTimer timer = new PlantedTimer((arm, clients) -> timing(arm == 0 ? 5 : 4, clients));
        timer.serverCpuMillis = OptionalDouble.of(20);
        JsonNode result = PREFETCH.run(timer);

        assertThat(result.at("/whole_server/tick_share").asDouble()).isEqualTo(0.25);
        assertThat(result.at("/whole_server/cpu_ratio").asDouble()).isCloseTo(0.95, within(1e-9));
        assertThat(timer.served)
                .extracting(scenario -> scenario.server().options().get(EngineOptions.GATHER_PREFETCH))
                .containsExactly(false);
    }

    @Test
    void noServerIsLoadedWithoutADifferenceOrWithoutTheTime() throws IOException {
        PlantedTimer same = new PlantedTimer((arm, clients) -> timing(1, clients));
        PREFETCH.run(same);
        PlantedTimer late = new PlantedTimer((arm, clients) -> timing(2 - arm, clients));
        JsonNode result = new PlantedExperiment(PREFETCH.subject(), null, 2, Duration.ofSeconds(30)).run(late);

        assertThat(same.served).isEmpty();
        assertThat(late.served).isEmpty();
        assertThat(result.get("notes").toString()).contains("whole server was not measured");
    }

    @Test
    void aWorldThatAdmitsNobodyGivesNoValidResult() throws IOException {
        assertThat(PREFETCH.run((arm, clients) -> timing(1, 0)).get("valid").asBoolean(true))
                .isFalse();
    }

    @Test
    void aBudgetTooShortForTwoRoundsRecommendsNothing() throws IOException {
        JsonNode result = new PlantedExperiment(PREFETCH.subject(), null, 2, Duration.ofSeconds(9))
                .run((arm, clients) -> timing(2 - arm, clients));

        assertThat(result.get("verdict").asText()).isEqualTo("inconclusive");
        assertThat(result.get("recommended").isNull()).isTrue();
    }
}
