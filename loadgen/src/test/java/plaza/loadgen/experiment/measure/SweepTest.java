package plaza.loadgen.experiment.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static plaza.loadgen.experiment.measure.timing.PlantedArms.sample;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;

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
    void aSureGainThatIsWithinTheMarginIsNoCrossing() throws IOException {
        assertNoCrossing(sweep(SWEEP, workUnits -> workUnits < 500 ? 0.985 : 1.3), "worse", "0");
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
        JsonNode result = SWEEP.run((arm, clients, turn) -> sample(1, Math.min(clients, 4)));

        assertThat(result.get("points").findValuesAsText("sessions")).containsExactly("1", "2", "4");
    }

    private JsonNode sweep(PlantedExperiment experiment, DoubleUnaryOperator ratioAt) throws IOException {
        return experiment.run((arm, clients, turn) -> sample(
                (arm == 0 ? 1 : ratioAt.applyAsDouble(10.0 * clients)) * random.nextDouble(0.998, 1.002), clients));
    }

    private static void assertNoCrossing(JsonNode result, String verdict, String recommended) {
        assertThat(result.get("crossing").isNull()).isTrue();
        assertThat(result.get("verdict").asText()).isEqualTo(verdict);
        assertThat(result.get("recommended").asText()).isEqualTo(recommended);
    }
}
