package plaza.loadgen.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.stats.Snapshot;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.Close;
import plaza.engine.rules.Keys;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.RebuildCause;
import plaza.loadgen.report.model.RebuildReason;
import plaza.loadgen.spec.workload.Impairment;

/** The cases that break a delta protocol, one at a time. */
class RecoveryTest {
    @Test
    void aClientWhoseHelloIsHeldBackTooLongTriesAgain() {
        try (Rig rig = new Rig(Transport.TCP)) {
            long key = rig.spawn(Rig.IN);
            rig.direct(puppet -> {
                puppet.impair(new Impairment(0, Duration.ofSeconds(2), Duration.ZERO, 0, 0, 0));
                puppet.client().onDisconnected("cut", 0);
            });
            rig.run(200);
            rig.loseEverything(false);
            rig.run(200);

            assertThat(rig.figures().closes()).containsKey(Close.NO_HELLO);
            assertThat(rig.settledMirror().contains(key)).isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TCP", "UDP"})
    void anEntityThatEntersAndLeavesDuringALossIsNotLeftBehind(Transport transport) {
        try (Rig rig = new Rig(transport)) {
            long key = rig.spawn(Rig.OUT);
            rig.loseEverything(true);
            rig.once(scene -> scene.moveTo(key, Rig.IN, 0));
            rig.loseEverything(false);
            rig.run(1);
            rig.loseEverything(true);
            rig.run(3, scene -> scene.moveTo(key, Rig.OUT, 0));
            rig.loseEverything(false);

            assertThat(rig.settledMirror().size()).isZero();
            assertThat(rig.figures().count(Counter.ENTERS)).isPositive();
            assertUneventful(rig);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TCP", "UDP"})
    void anEntityThatLeavesAndReturnsDuringAPauseHasItsNewValues(Transport transport) {
        try (Rig rig = new Rig(transport)) {
            long key = rig.spawn(Rig.IN);
            rig.pause(true);
            rig.run(20);
            rig.once(scene -> scene.moveTo(key, Rig.OUT, 0));
            rig.once(scene -> scene.set(key, Rig.MOOD, 7));
            rig.once(scene -> scene.moveTo(key, Rig.IN, 0));
            rig.pause(false);

            assertThat(rig.settledMirror().get(key, Rig.MOOD)).isEqualTo(7);
            assertThat(rig.stats().count(Stat.SKIPPED_LAG)).isPositive();
            assertUneventful(rig);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TCP", "UDP"})
    void anEntityDespawnedWhileItsClientIsAwayIsGoneWhenItResumes(Transport transport) {
        try (Rig rig = new Rig(transport, "OnStall=close")) {
            long gone = rig.spawn(Rig.IN);
            long kept = rig.spawn(Rig.IN);
            long avatar = rig.client().avatar();
            rig.pause(true);
            rig.run(100);
            rig.once(scene -> scene.despawn(gone));
            rig.pause(false);

            assertThat(rig.settledMirror().keys()).containsExactly(kept);
            assertThat(rig.client().avatar()).isEqualTo(avatar);
            assertThat(rig.figures().closes()).isEqualTo(Map.of(Close.TRY_AGAIN_LATER, 1L));
            assertThat(rig.figures().count(RebuildCause.RESUME)).isOne();
            assertThat(rig.figures().count(RebuildReason.RECONNECT)).isOne();
        }
    }

    @Test
    void aClientAwayForOverAMinuteJoinsAsANewSession() {
        try (Rig rig = new Rig(Transport.TCP, "OnStall=close")) {
            long avatar = rig.client().avatar();
            rig.pause(true);
            rig.run(70 * 20);
            assertThat(rig.stats().sessions().resumable()).isZero();
            rig.pause(false);
            rig.settledMirror();

            assertThat(rig.client().avatar()).isNotEqualTo(avatar);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TCP", "UDP"})
    void aReusedIndexIsAnotherEntityAndWaitsOutItsQuarantine(Transport transport) {
        try (Rig rig = new Rig(transport, "CloseStalledAfter=1ms")) {
            long first = rig.spawn(Rig.IN);
            rig.run(5);
            rig.loseEverything(true);
            rig.once(scene -> scene.despawn(first));
            rig.run(4);
            rig.loseEverything(false);
            rig.run(3);
            long early = rig.spawn(Rig.OUT);
            long second = rig.spawn(-Rig.IN);

            assertThat(Keys.index(early)).isNotEqualTo(Keys.index(first));
            assertThat(second).isEqualTo(first + 1);
            assertThat(rig.settledMirror().keys()).containsExactly(second);
        }
    }

    @Test
    void aMotionlessEntityEntersWhenTheViewComesToItAndStaysUntilTheLeaveRadius() {
        try (Rig rig = new Rig(Transport.UDP)) {
            long key = rig.spawn(Rig.OUT);
            double[] x = {0};
            rig.run(119, scene -> rig.sphere.moveTo(x[0] += 0.25, 0));
            assertThat(rig.settledMirror().size()).isZero();
            rig.once(scene -> rig.sphere.moveTo(30, 0));
            assertThat(rig.settledMirror().x(key)).isEqualTo(Rig.OUT);
            rig.once(scene -> rig.sphere.moveTo(28, 0));
            assertThat(rig.settledMirror().size()).isOne();
            rig.once(scene -> rig.sphere.moveTo(27.9, 0));
            assertThat(rig.settledMirror().size()).isZero();
        }
    }

    @Test
    void movementUnderOneStepATickAddsUpAndIsSentOnlyWhenItShows() {
        try (Rig rig = new Rig(Transport.TCP)) {
            long key = rig.spawn(0);
            rig.run(100, scene -> scene.moveTo(key, scene.x(key) + 0.01, 0));

            assertThat(rig.settledMirror().x(key)).isEqualTo(1);
            assertThat(rig.figures().count(Counter.UPDATES)).isEqualTo(4);
        }
    }

    @Test
    void aFieldThatChangesBackDuringALossIsSentAgain() {
        try (Rig rig = new Rig(Transport.UDP)) {
            long key = rig.spawn(Rig.IN);
            rig.run(10);
            // The first change arrives, and its ack is lost along with the second.
            rig.once(scene -> scene.set(key, Rig.MOOD, 3));
            rig.loseEverything(true);
            rig.run(4, scene -> scene.set(key, Rig.MOOD, 0));
            assertThat(rig.client().mirror().get(key, Rig.MOOD)).isEqualTo(3);
            rig.loseEverything(false);

            assertThat(rig.settledMirror().get(key, Rig.MOOD)).isZero();
            assertUneventful(rig);
        }
    }

    @Test
    void acksFromAnOldEpochThatArriveLateCauseNoSecondRebuild() {
        try (Rig rig = new Rig(Transport.UDP)) {
            long key = rig.spawn(Rig.IN);
            rig.direct(puppet -> puppet.impair(new Impairment(0, Duration.ofMillis(150), Duration.ZERO, 0, 0.5, 0)));
            rig.run(20, scene -> scene.moveTo(key, scene.tick() % 10, 0));
            rig.spoilAKey();
            rig.run(40, scene -> scene.moveTo(key, scene.tick() % 10, 0));

            assertThat(rig.settledMirror().keys()).containsExactly(key);
            assertThat(rig.figures().count(Counter.DIVERGENCES)).isOne();
            assertThat(rig.figures().count(Counter.REBUILDS)).isOne();
        }
    }

    @Test
    void aGenerationThatWrapsIsStillANewEntity() {
        try (Rig rig = new Rig(Transport.TCP, "CloseStalledAfter=1ms")) {
            long[] key = {rig.spawn(Rig.OUT)};
            rig.once(scene -> scene.despawn(key[0]));
            for (int generation = 1; generation <= 0x10001; generation++) {
                rig.run(8);
                key[0] = rig.spawn(generation < 0xFFF0 ? Rig.OUT : Rig.IN);
                if (generation <= 0x10000) {
                    rig.once(scene -> scene.despawn(key[0]));
                }
            }

            assertThat(rig.settledMirror().keys()).containsExactly(Keys.of(0, 1));
            assertThat(rig.figures().count(Counter.ENTERS)).isEqualTo(18);
            assertUneventful(rig);
        }
    }

    @Test
    void entersComeNearestFirstAndAFarOneDoesNotStarve() {
        try (Rig rig = new Rig(Transport.TCP, "EnterBudgetPerFrame=1")) {
            long[] keys = new long[3];
            rig.once(scene -> Arrays.setAll(keys, i -> Rig.spawn(scene, 19 - 8 * i)));
            rig.run(2, scene -> Rig.spawn(scene, 4));
            assertThat(rig.client().mirror().keys()).containsExactly(keys[2]);
            rig.run(12, scene -> Rig.spawn(scene, 4));
            assertThat(rig.client().mirror().contains(keys[0])).isFalse();

            rig.run(12, scene -> Rig.spawn(scene, 4));
            assertThat(rig.client().mirror().contains(keys[0])).isTrue();
        }
    }

    @Test
    void aFarEntityKeepsItsTurnToEnterAsItMovesBetweenCells() {
        try (Rig rig = new Rig(Transport.TCP, "EnterBudgetPerFrame=1")) {
            long[] far = new long[1];
            rig.once(scene -> {
                far[0] = Rig.spawn(scene, 19);
                Rig.spawn(scene, 4);
            });

            rig.run(30, scene -> {
                scene.moveTo(far[0], -scene.x(far[0]), 0);
                Rig.spawn(scene, 4);
            });

            assertThat(rig.client().mirror().contains(far[0])).isTrue();
        }
    }

    @Test
    void aViewLargerThanItsLimitKeepsTheNearest() {
        try (Rig rig = new Rig(Transport.TCP, "KnownEntitiesPerSession=2")) {
            long[] keys = new long[4];
            rig.once(scene -> Arrays.setAll(keys, i -> Rig.spawn(scene, 16 - 5 * i)));
            rig.run(10);

            assertThat(rig.client().mirror().keys()).containsExactly(keys[2], keys[3]);
            assertThat(rig.stats().sessions().degraded()).isOne();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"TCP", "UDP"})
    void aSmallFrameStillMakesProgressThroughEntersUpdatesAndLeaves(Transport transport) {
        try (Rig rig = new Rig(transport, "FrameBytes=1KiB")) {
            long[] keys = new long[1000];
            rig.once(scene -> Arrays.setAll(keys, i -> Rig.spawn(scene, i % 15)));
            assertThat(rig.settledMirror().size()).isEqualTo(keys.length);
            rig.once(scene -> LongStream.of(keys).forEach(key -> scene.set(key, Rig.MOOD, 5)));
            assertThat(rig.settledMirror().get(keys[999], Rig.MOOD)).isEqualTo(5);
            rig.once(scene -> rig.sphere.moveTo(-80, 0));

            assertThat(rig.settledMirror().size()).isZero();
            assertThat(rig.stats().count(Stat.OWED_SLOTS_CARRIED)).isPositive();
            assertUneventful(rig);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 14, 15, 16, 17, 18})
    void anOwedUpdateIsSentUntilAFrameThatCarriedItIsAcknowledged(int lostTicks) {
        try (Rig rig = new Rig(Transport.UDP, "FrameBytes=1KiB")) {
            long[] keys = new long[400];
            rig.once(scene -> Arrays.setAll(keys, i -> Rig.spawn(scene, i % 15)));
            rig.settledMirror();
            rig.once(scene -> LongStream.of(keys).forEach(key -> scene.moveTo(key, scene.x(key), 0.5)));
            rig.loseEverything(true);
            rig.run(lostTicks);
            rig.loseEverything(false);

            assertThat(rig.settledMirror().y(keys[399])).isEqualTo(0.5);
            assertThat(rig.stats().count(Stat.OWED_SLOTS_CARRIED)).isPositive();
        }
    }

    @Test
    void aStatePoolThatBindsNarrowsTheViewUntilThePressureEnds() {
        try (Rig rig = new Rig(Transport.TCP, "StatePoolBudgetBytes=16KiB")) {
            long[] keys = new long[400];
            rig.once(scene -> Arrays.setAll(keys, i -> Rig.spawn(scene, i < 10 ? 0.5 : 10 + i % 8)));
            rig.run(40);
            assertThat(rig.client().mirror().size()).isEqualTo(10);
            assertThat(rig.stats().pools().get("state").refusals()).isPositive();

            rig.once(scene -> LongStream.of(keys).skip(20).forEach(scene::despawn));
            assertThat(rig.settledMirror().size()).isEqualTo(20);
            assertThat(rig.stats().pools().get("state").peakBytes()).isLessThanOrEqualTo(16 * 1024);
        }
    }

    @ParameterizedTest
    @CsvSource({"TCP, 5", "TCP, 60", "TCP, 540", "UDP, 5", "UDP, 60", "UDP, 540"})
    void onePauseIsOneRestartAndOneRebuildHoweverLong(Transport transport, int seconds) {
        try (Rig rig = new Rig(transport)) {
            long key = rig.spawn(Rig.IN);
            rig.pause(true);
            rig.run(seconds * 20, scene -> scene.moveTo(key, scene.tick() % 10, 0));
            Snapshot asleep = rig.stats();
            rig.pause(false);
            rig.settledMirror();

            assertThat(asleep.sessions().parked()).isOne();
            assertThat(asleep.workUnits()).isZero();
            assertThat(asleep.pools().get("frame").peakBytes()).isLessThanOrEqualTo(256);
            Figures figures = rig.figures();
            assertThat(figures.count(Counter.RESTARTS)).isOne();
            assertThat(figures.count(Counter.REBUILDS)).isOne();
            assertThat(figures.count(RebuildReason.BACKLOG_ON_WAKING)).isOne();
            assertThat(figures.histogram(Metric.STALL_RUN).count()).isOne();
            assertThat(figures.histogram(Metric.STALL_RUN).max())
                    .isCloseTo(seconds * 1000 - 500, within(300.0 + seconds));
            assertThat(figures.closes()).isEmpty();
        }
    }

    @Test
    void aSessionParkedTooLongIsClosed() {
        try (Rig rig = new Rig(Transport.TCP, "CloseParkedAfter=10s")) {
            rig.pause(true);
            rig.run(12 * 20);
            assertThat(rig.stats().sessions().parked()).isOne();
            rig.run(4 * 20);

            assertThat(rig.figures().closes()).isEqualTo(Map.of(Close.TRY_AGAIN_LATER, 1L));
        }
    }

    @Test
    void aClientThatIsNotHeardAtAllIsClosedAsSilent() {
        try (Rig rig = new Rig(Transport.UDP)) {
            rig.loseEverything(true);
            rig.run(55);
            assertThat(rig.stats().closesByCode()).isEmpty();
            rig.run(10);

            assertThat(rig.stats().closesByCode()).isEqualTo(Map.of(Close.SILENT, 1L));
            assertThat(rig.stats().count(Stat.PROBES_SENT)).isGreaterThan(45);
        }
    }

    private static void assertUneventful(Rig rig) {
        Figures figures = rig.figures();
        assertThat(List.of(Counter.DIVERGENCES, Counter.REBUILDS, Counter.UNKNOWN_UPDATES))
                .allMatch(counter -> figures.count(counter) == 0);
        assertThat(figures.closes()).isEmpty();
    }
}
