package plaza.loadgen.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import plaza.engine.api.Scene;
import plaza.engine.api.World;
import plaza.engine.wire.Close;
import plaza.loadgen.plan.Habit;
import plaza.loadgen.report.Counter;
import plaza.loadgen.report.RebuildCause;
import plaza.loadgen.report.Report;
import plaza.loadgen.report.Tally;

/**
 * Random runs against the oracle. {@code -Dplaza.frames=N} goes on until that many frames have been received, and
 * {@code -Dplaza.seed=N} starts at that seed.
 */
class RandomRunsTest {
    @Test
    void everyMirrorAgreesWithTheOracleWhateverGoesWrong() {
        long wanted = Long.getLong("plaza.frames", Long.getLong("plaza.seed") == null ? 60_000 : 1);
        Tally all = new Tally();
        long exact = 0;
        long first = Long.getLong("plaza.seed", 1);
        long seed = first;
        for (; all.count(Counter.FRAMES) < wanted; seed++) {
            Trial trial = Trial.of(seed).withRandomShapes(setting -> true);

            Oracle oracle = new Oracle(trial.world());
            int[] cohortOf = trial.workload().assignCohorts();
            IntPredicate drifts =
                    id -> trial.workload().cohorts().get(cohortOf[id]).has(Habit.Trouble.DRIFT);
            Report report = trial.run(oracle, oracle);

            long drifters = IntStream.range(0, cohortOf.length).filter(drifts).count();
            assertThat(report.total().count(Counter.DIVERGENCES))
                    .as("%s: divergences", trial)
                    .isLessThanOrEqualTo(drifters);
            assertThat(report.cohorts().get("healthy").count(Counter.REBUILDS))
                    .as("%s: rebuilds of the healthy", trial)
                    .isZero();
            assertThat(report.cohorts().get("lossy").count(Counter.UNKNOWN_UPDATES))
                    .as("%s: unknown updates", trial)
                    .isZero();
            assertThat(report.total().closes().keySet())
                    .as("%s: closes", trial)
                    .isSubsetOf(Close.NORMAL, Close.LOST, Close.TRY_AGAIN_LATER, Close.SILENT);
            all.add(report.total());
            exact += oracle.exactFrames();
        }
        System.out.printf(
                "Seeds %d to %d: %d frames, %d of them exact.%n", first, seed - 1, all.count(Counter.FRAMES), exact);
        if (seed - first > 20) {
            assertThat(exact).isGreaterThan(all.count(Counter.FRAMES) / 4);
            assertThat(RebuildCause.values()).allMatch(cause -> all.count(cause) > 0);
            assertThat(List.of(
                            Counter.LOST_FRAMES,
                            Counter.RESTARTS,
                            Counter.DIVERGENCES,
                            Counter.PARKED_FRAMES,
                            Counter.RECONNECTS))
                    .allMatch(counter -> all.count(counter) > 0);
        }
    }

    @Test
    void theOracleNoticesAChangeThatItWasNotToldOf() {
        Trial trial = Trial.of(1);
        Oracle oracle = new Oracle(trial.world());
        World meddled = Spy.on(World.class, oracle, (method, arguments, result) -> {
            if (method.equals("tick")) {
                Scene scene = (Scene) arguments[0];
                LongStream.range(0, 20)
                        .map(index -> index << 16)
                        .filter(scene::isAlive)
                        .forEach(key -> scene.moveTo(key, scene.x(key) + 1, scene.y(key)));
            }
            return result;
        });

        assertThatThrownBy(() -> trial.run(meddled, oracle))
                .hasMessageContaining("-Dplaza.seed=1")
                .hasMessageContaining("at tick");
    }
}
