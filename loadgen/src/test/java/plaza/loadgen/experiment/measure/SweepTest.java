package plaza.loadgen.experiment.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static plaza.loadgen.experiment.measure.PlantedTimer.timing;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.experiment.measure.stats.Crossing;
import plaza.loadgen.experiment.measure.stats.SequentialTest;
import plaza.loadgen.experiment.measure.timing.Round;
import plaza.loadgen.experiment.measure.timing.TickCost;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.spec.Scenario;

/** The sizes run from 10 to 2,560 work units. Each test plants the ratio of the collapsed tick to the staged one. */
class SweepTest {
    private static final PlantedExperiment SWEEP = new PlantedExperiment("CollapseBelowWorkUnits");

    private final Random random = new Random(1);

    @Test
    void aPlantedCrossingIsFoundAndRecommended() throws IOException {
        JsonNode result = sweep(SWEEP, workUnits -> Math.pow(workUnits / 500, 0.5));

        assertThat(result.at("/crossing/work_units").asInt())
                .isBetween(490, 510)
                .isBetween(
                        result.at("/crossing/low").asInt(),
                        result.at("/crossing/high").asInt());
        assertThat(result.get("recommended").asText()).isEqualTo("500");
        assertThat(result.get("points")).hasSize(9);
    }

    @Test
    void aCrossingIsWithinItsIntervalThoughTheSweepStopsWhenItLikes() {
        List<Crossing> found =
                Stream.generate(this::noisySweepThatCrossesAt500).limit(200).toList();

        assertThat(found)
                .filteredOn(crossing -> crossing.low() <= 500 && 500 <= crossing.high())
                .hasSizeGreaterThanOrEqualTo(190);
        assertThat(found).allMatch(crossing -> crossing.high() <= 2 * crossing.low());
    }

    @Test
    void itSaysWhereTicksAreTooSmallToWakeAWorker() throws IOException {
        JsonNode result = SWEEP.run(
                (arm, clients) -> clients <= 8 ? timing(new TickCost(1, 1, 0), clients) : timing(1 + arm, clients));

        assertNoCrossing(result, "worse", "0");
        assertThat(result.get("notes").toString()).contains("Up to 80 work units a staged tick woke no other worker");
        assertThat(result.get("summary").asText()).contains("the staged tick wins from 160 work units");
        assertThat(result.get("repeats").asInt()).isEqualTo(4);
    }

    @Test
    void aSureGainThatIsWithinTheMarginIsNoCrossing() throws IOException {
        assertNoCrossing(sweep(SWEEP, workUnits -> workUnits < 500 ? 0.985 : 1.3), "worse", "0");
    }

    @Test
    void aGainThatIsJustAtTheMarginGivesTheSameAnswerEachTime() throws IOException {
        for (int run = 0; run < 10; run++) {
            assertNoCrossing(sweep(SWEEP, workUnits -> workUnits < 500 ? 1 / 1.03 : 1.3), "worse", "0");
        }
    }

    @Test
    void shapesThatAreAlwaysWithinTheMarginKeepTheDefault() throws IOException {
        assertNoCrossing(sweep(SWEEP, workUnits -> 1), "no_difference", "0");
    }

    @Test
    void aCollapsedTickThatNeverLosesIsRecommendedUpToItsLastWin() throws IOException {
        assertNoCrossing(sweep(SWEEP, workUnits -> workUnits < 500 ? 0.8 : 1), "better", "321");
    }

    @Test
    void winsOnTheWrongSidesPlaceNoCrossing() throws IOException {
        assertNoCrossing(sweep(SWEEP, workUnits -> workUnits < 500 ? 1.3 : 0.8), "inconclusive", "0");
    }

    @Test
    void withOneWorkerThereIsNothingToCollapse() throws IOException {
        PlantedExperiment oneWorker = new PlantedExperiment(SWEEP.subject(), null, 1, SWEEP.budget());

        assertNoCrossing(sweep(oneWorker, workUnits -> workUnits < 500 ? 0.8 : 1.3), "no_difference", "0");
    }

    @Test
    void sizesBeyondTheSessionsThatTheWorldAdmitsAreLeftOut() throws IOException {
        JsonNode result = SWEEP.run((arm, clients) -> timing(1, Math.min(clients, 4)));

        assertThat(result.get("points").findValuesAsText("sessions")).containsExactly("1", "2", "4");
    }

    private JsonNode sweep(PlantedExperiment experiment, DoubleUnaryOperator ratioAt) throws IOException {
        return experiment.run((arm, clients) -> timing(
                (arm == 0 ? 1 : ratioAt.applyAsDouble(10.0 * clients)) * random.nextDouble(0.998, 1.002), clients));
    }

    /** Leaves out the rest of the experiment, which takes too long to repeat so often. */
    private Crossing noisySweepThatCrossesAt500() {
        PlantedTimer timer = new PlantedTimer((arm, clients) -> timing(
                arm == 0 ? 1 : Math.pow(clients / 50.0, 0.15) * Math.exp(0.03 * random.nextGaussian()), clients));
        OptionValues option = OptionValues.parse(SWEEP.subject(), EngineOptions.defaults(), null);
        Experiment experiment = new Experiment(option, Scenario.defaults(), null, 0.03, timer);
        TimeBudget budget = timer.start(option.roundPlan(experiment.scenario()), SWEEP.budget());
        List<Round> rounds = new ArrayList<>();
        double alpha = new SequentialTest(4)
                .run(
                        () -> timer.timeRound(budget).map(rounds::add).isPresent(),
                        early -> new Sweep(experiment, SweepCurve.of(rounds, TickMetric.TICK_TIME, 0.03, early))
                                .isSettled());
        return SweepCurve.of(rounds, TickMetric.TICK_TIME, 0.03, alpha)
                .crossing()
                .orElseThrow();
    }

    private static void assertNoCrossing(JsonNode result, String verdict, String recommended) {
        assertThat(result.get("crossing").isNull()).isTrue();
        assertThat(result.get("verdict").asText()).isEqualTo(verdict);
        assertThat(result.get("recommended").asText()).isEqualTo(recommended);
    }
}
