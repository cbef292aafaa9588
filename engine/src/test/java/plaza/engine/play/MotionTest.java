package plaza.engine.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.client.ClientSettings;

/** What a game would draw, at 100 pictures a second and a round trip of 100 ms. */
class MotionTest {
    private final TestServer server = TestServer.start(new Track());
    private GameClient ada;
    private Entity runner;

    @BeforeEach
    void join() {
        server.setLatency(Duration.ofMillis(50));
        ada = server.connect(ClientSettings.defaults());
        server.advanceUntil(() -> ada.avatar().isPresent());
        runner = ada.avatar().orElseThrow();
        server.advance(10);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aRunIsDrawnInEvenStepsFromItsFirstToItsLast() {
        ada.send("run", 10);
        List<Double> steps = stepsOf(100);
        ada.send("stop");
        steps.addAll(stepsOf(100));

        assertThat(moves(steps))
                .hasSize(100)
                .allSatisfy(step -> assertThat(step).isCloseTo(0.1, within(1e-6)));
    }

    @Test
    void aPositionIsThatOfThePlayoutInstantAndNotATickBehind() {
        ada.send("run", 10);
        server.advance(10);

        assertThat(runner.x())
                .isGreaterThan(Track.START_METRES)
                .isEqualTo(runner.serverPosition().x());
        server.advance(Duration.ofMillis(25));
        assertThat(runner.x()).isCloseTo(runner.serverPosition().x() + 0.25, within(1e-6));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 10})
    void aTeleportIsOneJump(int speed) {
        ada.send("run", speed);
        stepsOf(50);
        ada.send("hop", 20);

        assertThat(stepsOf(50))
                .filteredOn(step -> step > 0.11)
                .singleElement()
                .satisfies(step -> assertThat(step).isGreaterThan(19.9));
    }

    @Test
    void theGameSaysHowShortATeleportCanBe() {
        ada.send("hop", 2);
        assertThat(moves(stepsOf(50))).hasSize(5);
        ada.setTeleportMetres(1);
        ada.send("hop", 2);
        assertThat(moves(stepsOf(50))).hasSize(1);
    }

    @Test
    void whatKeepsUpAGreatSpeedSlides() {
        ada.send("run", 200);
        stepsOf(30);

        assertThat(stepsOf(50)).allSatisfy(step -> assertThat(step).isCloseTo(2, within(1e-6)));
    }

    @Test
    void aPredictedRunStartsAtOnceAndEndsWhereTheServerSays() {
        predictRunning();
        server.advance(Duration.ofMillis(20));
        ada.send("run", 10);
        assertThat(stepsOf(103)).allSatisfy(step -> assertThat(step).isCloseTo(0.1, within(1e-6)));
        ada.send("stop");

        assertThat(stepsOf(150)).allSatisfy(step -> assertThat(step).isCloseTo(0, within(0.05)));
        assertThat(runner.x()).isCloseTo(runner.serverPosition().x(), within(0.001));
    }

    @Test
    void aHeldCommandThatIsSentForEveryPictureIsAsSmooth() {
        predictRunning();
        for (int picture = 0; picture < 200; picture++) {
            ada.send("run", 10);
            assertThat(stepsOf(1).get(0)).isCloseTo(0.1, within(0.03));
        }
    }

    @Test
    void eachPredictedStepCountsOnce() {
        ada.predictOnce("hop", (at, hop) -> at.plus(hop.get("metres"), 0));
        for (int hops = 1; hops <= 30; hops++) {
            ada.send("hop", 1);
            server.advance(Duration.ofMillis(30));
            assertThat(runner.x()).isCloseTo(Track.START_METRES + hops, within(1e-6));
        }
    }

    @Test
    void aPredictionThatTheServerDoesNotBearOutIsTakenBackSmoothly() {
        predictRunning();
        server.arrange(scene -> scene.moveTo(runner.key(), Track.WALL_METRES - 5, 0));
        assertThat(moves(stepsOf(50))).as("a teleport").hasSize(1);
        ada.send("run", 10);

        // It overshoots by about 3 m, and no picture takes back more than a tenth of that.
        assertThat(stepsOf(400)).allSatisfy(step -> assertThat(step).isBetween(-0.3, 0.11));
        assertThat(runner.x()).isCloseTo(Track.WALL_METRES, within(0.001));
    }

    private void predictRunning() {
        ada.predictHeld("run", (at, run, seconds) -> at.plus(run.get("speed") * seconds, 0));
        ada.predictHeld("stop", (at, stop, seconds) -> at);
    }

    /** How far the runner moves from each picture to the next. */
    private List<Double> stepsOf(int pictures) {
        List<Double> steps = new ArrayList<>();
        for (int i = 0; i < pictures; i++) {
            double before = runner.x();
            server.advance(Duration.ofMillis(10));
            steps.add(runner.x() - before);
        }
        return steps;
    }

    private static List<Double> moves(List<Double> steps) {
        return steps.stream().filter(step -> Math.abs(step) > 1e-9).toList();
    }
}
