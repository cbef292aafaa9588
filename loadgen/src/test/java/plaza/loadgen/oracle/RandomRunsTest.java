package plaza.loadgen.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import plaza.engine.api.Scene;
import plaza.engine.api.World;

/**
 * Random runs against the oracle. {@code -Dplaza.frames=N} goes on until that many frames have been checked, and
 * {@code -Dplaza.seed=N} starts at that seed.
 */
class RandomRunsTest {
    private static final long QUICK_FRAMES = 400_000;
    private static final long QUICK_GAME_FRAMES = 120_000;
    private static final long FRAMES_BETWEEN_LINES = 1_000_000;

    @Test
    void everyMirrorAgreesWithTheOracleWhateverGoesWrong() {
        Coverage coverage = runSeeds(QUICK_FRAMES, RandomRun::new);
        if (coverage.frames >= QUICK_FRAMES) {
            assertThat(coverage.exactFrames).isGreaterThan(coverage.frames / 2);
            assertThat(coverage.runsWith)
                    .containsKeys("udp", "ws", "lost frames", "restarts", "divergences", "parked frames", "reconnects")
                    .containsKeys("drift rebuilds", "stale rebuilds", "resume rebuilds", "large world")
                    .containsKeys("wire 1", "wire 2", "tiers on udp", "tiers on a stream")
                    .containsKeys(
                            "served with no features", "served with wire 1", "served with wire 2", "several workers")
                    .containsKeys(
                            "proven on udp",
                            "ack on udp",
                            "naive on udp",
                            "skipped pool",
                            "views narrowed",
                            "cut views");
        }
    }

    @Test
    void aGameHidesWhatItShouldAndItsMessagesComeOnceAndInOrderWhateverGoesWrong() {
        Coverage coverage = runSeeds(QUICK_GAME_FRAMES, RandomRunsTest::gameRun);
        if (coverage.frames >= QUICK_GAME_FRAMES) {
            assertThat(coverage.exactFrames).isGreaterThan(coverage.frames / 3);
            assertThat(List.of(coverage.eventsHeard, coverage.eventsMissed, coverage.ordersApplied))
                    .allMatch(count -> count > 0);
            assertThat(coverage.runsWith)
                    .containsKeys(
                            "udp", "lost frames", "restarts", "parked frames", "sessions resumed", "logins deferred")
                    .containsKeys(
                            "skipped pool",
                            "views narrowed",
                            "owed slots carried",
                            "refused with no features",
                            "several workers");
        }
    }

    /** Its cluster goes unwatched while a tier is withheld, and then comes back into view. */
    @Test
    void anEntityThatHasNotChangedGetsNoUpdate() {
        Coverage coverage = new Coverage();

        gameRun(trialOf(2_000_067), coverage).run(UnaryOperator.identity());

        assertThat(coverage.runsWith).containsKey("tiers on udp");
    }

    @Test
    void theOracleNoticesAChangeThatItWasNotToldOf() {
        UnaryOperator<World> meddler = world -> Spy.on(World.class, world, (method, arguments, result) -> {
            if (method.equals("tick")) {
                Scene scene = (Scene) arguments[0];
                LongStream.range(0, 20)
                        .map(index -> index << 16)
                        .filter(scene::isAlive)
                        .forEach(key -> scene.moveTo(key, scene.x(key) + 1, scene.y(key)));
            }
            return result;
        });

        assertThatThrownBy(() -> new RandomRun(Trial.of(1), new Coverage()).run(meddler))
                .hasMessageContaining("-Dplaza.seed=1")
                .hasMessageContaining("at tick");
    }

    /** All but a small game have frames that are too small for it. */
    private static RandomRun gameRun(Trial trial, Coverage coverage) {
        return new RandomRun(
                trial.population() < Trial.MEDIUM ? trial : trial.with("FrameBytes=1KiB"), trial.game(), coverage);
    }

    private static Trial trialOf(long seed) {
        return Trial.of(seed)
                .withRandomShapes(setting -> true)
                .withRandomPools()
                .withRandomWorkers();
    }

    private static Coverage runSeeds(long quickFrames, BiFunction<Trial, Coverage, RandomRun> runOf) {
        long wanted = Long.getLong("plaza.frames", Long.getLong("plaza.seed") == null ? quickFrames : 1);
        long first = Long.getLong("plaza.seed", 1);
        Coverage coverage = new Coverage();
        for (long seed = first; coverage.frames < wanted; seed++) {
            long lines = coverage.frames / FRAMES_BETWEEN_LINES;
            runOf.apply(trialOf(seed), coverage).run(UnaryOperator.identity());
            if (coverage.frames >= wanted || coverage.frames / FRAMES_BETWEEN_LINES > lines) {
                System.out.println("Seeds " + first + " to " + seed + ": " + coverage + ".");
            }
        }
        System.out.println("Runs with each circumstance: " + coverage.runsWith);
        return coverage;
    }
}
