package plaza.loadgen.experiment.measure.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static plaza.loadgen.experiment.measure.timing.PlantedArms.sample;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.text.InputException;

class RoundTest {
    private static final RoundPlan PLAN = RoundPlan.forOneSize(100);

    @ParameterizedTest
    @CsvSource({"5,2", "20,2", "30,3", "120,12", "600,50"})
    void theBudgetAloneSetsTheCountOfRoundsAndIsNeverOverrun(int seconds, int count) {
        PlantedArms arms = new PlantedArms((arm, clients, turn) -> sample(1, clients));

        assertThat(run(PLAN, 2, arms, seconds)).hasSize(count);
        assertThat(arms.nowNanos).isLessThanOrEqualTo(seconds * 1_000_000_000L);
        assertThat(arms.started).isEqualTo(2 * count).isEqualTo(arms.closed);
    }

    @Test
    void theWarmUpIsNotTimed() {
        PlantedArms arms = new PlantedArms((arm, clients, turn) -> sample(turn < 50 ? 9 : 1, clients));

        assertThat(run(PLAN, 2, arms, 20).get(0).geometricMean(0, 1, TickSample::tickMillis))
                .isEqualTo(1);
    }

    @Test
    void aDriftThatTheArmsShareCancelsOutEvenIfTheTimeEndsBetweenTheirTurns() {
        PlantedArms arms = new PlantedArms((arm, clients, turn) -> sample((1 + turn) * (arm == 2 ? 1.1 : 1), clients));

        assertThat(run(PLAN, 3, arms, 31)).hasSize(2).allSatisfy(round -> {
            assertThat(round.turns(0, 0)).hasSameSizeAs(round.turns(0, 1)).hasSameSizeAs(round.turns(0, 2));
            assertThat(round.geometricMean(0, 2, TickSample::tickMillis)
                            / round.geometricMean(0, 0, TickSample::tickMillis))
                    .isCloseTo(1.1, within(1e-9));
        });
    }

    @Test
    void theArmsChangeTheirOrderWithinARound() {
        PlantedArms arms = new PlantedArms((arm, clients, turn) -> sample(1, clients));
        TimeBudget budget = arms.budget(Duration.ofMinutes(1));
        new Round(PLAN, 2).run(arms, budget, budget);

        List<Integer> lastHundredTurns = arms.answered.subList(1000, 1200);
        assertThat(IntStream.range(0, 100).map(turn -> lastHundredTurns.get(2 * turn)))
                .contains(0, 1);
    }

    @Test
    void aRoundThatCannotTimeEverySizeIsDropped() {
        PlantedArms arms = new PlantedArms((arm, clients, turn) -> sample(1, clients));

        // Ten sizes take one second to warm up, and another to time.
        assertThat(run(RoundPlan.forSweep(1000), 2, arms, 3)).hasSize(1);
        assertThat(arms.closed).isEqualTo(4);
    }

    @Test
    void theArmsAreClosedWhenOneFails() {
        PlantedArms arms = new PlantedArms((arm, clients, turn) -> {
            throw new InputException("The JVM ended early.");
        });

        assertThatThrownBy(() -> run(PLAN, 2, arms, 20)).isInstanceOf(InputException.class);
        assertThat(arms.closed).isEqualTo(2);
    }

    private static List<Round> run(RoundPlan plan, int count, PlantedArms arms, int seconds) {
        return plan.run(count, arms, arms.budget(Duration.ofSeconds(seconds)), line -> {});
    }
}
