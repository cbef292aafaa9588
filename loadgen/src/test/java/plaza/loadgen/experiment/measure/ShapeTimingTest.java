package plaza.loadgen.experiment.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static plaza.loadgen.experiment.measure.timing.PlantedArms.sample;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.internal.stats.Stat;
import plaza.loadgen.experiment.measure.timing.TickSample;

class ShapeTimingTest {
    private static final PlantedExperiment PREFETCH = new PlantedExperiment("GatherPrefetch=off,on");

    private final Random random = new Random(1);

    @ParameterizedTest
    @CsvSource({"0.9,better,on", "1.1,worse,off", "1.01,no_difference,off"})
    void aPlantedRatioIsFoundThroughNoise(double ratio, String verdict, String recommended) throws IOException {
        JsonNode result = PREFETCH.run(
                (arm, clients, turn) -> sample((arm == 0 ? 1 : ratio) * random.nextDouble(0.98, 1.02), clients));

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
                .run((arm, clients, turn) ->
                        new TickSample(2 - arm, 2 + arm, 1, clients, 0, 0, Map.of(Stat.CLUSTERS_PREFETCHED, 1L)));

        assertThat(result.get("recommended").asText()).isEqualTo(recommended);
    }

    @Test
    void aGainIsNotRecommendedIfTheOptionsCodeNeverRan() throws IOException {
        JsonNode result = PREFETCH.run(
                (arm, clients, turn) -> new TickSample(2 - arm, 1, 1, clients, 0, 0, Map.of(Stat.FRAMES_SENT, 1L)));

        assertThat(result.get("exercised").asBoolean(true)).isFalse();
        assertThat(result.get("recommended").isNull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"GatherPrefetch,false", "SparseTopology,true"})
    void differentFramesSpoilTheResultOnlyIfTheOptionPromisesTheSameBytes(String option, boolean isValid)
            throws IOException {
        JsonNode result = new PlantedExperiment(option)
                .run((arm, clients, turn) -> new TickSample(
                        2 - arm, 1, 1, clients, 0, arm, sample(1, 1).counters()));

        assertThat(result.get("valid").asBoolean()).isEqualTo(isValid);
        assertThat(result.get("verdict").asText()).isEqualTo(isValid ? "better" : "inconclusive");
    }

    @Test
    void aBusyCompilerAndMissingClientsAreWarnedOf() throws IOException {
        JsonNode result = PREFETCH.run((arm, clients, turn) ->
                new TickSample(1, 1, 1, 7, 60L * turn, 0, sample(1, 1).counters()));

        assertThat(result.get("warnings").toString())
                .contains("JIT compiler was still busy", "At most 7 of the 256 clients");
    }

    @Test
    void aWorldThatAdmitsNobodyGivesNoValidResult() throws IOException {
        assertThat(PREFETCH.run((arm, clients, turn) -> sample(1, 0))
                        .get("valid")
                        .asBoolean(true))
                .isFalse();
    }

    @Test
    void aBudgetTooShortForTwoRoundsRecommendsNothing() throws IOException {
        JsonNode result = new PlantedExperiment(PREFETCH.subject(), null, 2, Duration.ofMillis(250))
                .run((arm, clients, turn) -> sample(2 - arm, clients));

        assertThat(result.get("verdict").asText()).isEqualTo("inconclusive");
        assertThat(result.get("recommended").isNull()).isTrue();
    }
}
