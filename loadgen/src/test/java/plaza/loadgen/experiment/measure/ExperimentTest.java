package plaza.loadgen.experiment.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.experiment.measure.stats.ArmVerdict;
import plaza.loadgen.experiment.measure.timing.TimeBudget;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

class ExperimentTest {
    private static final TimeBudget AMPLE = TimeBudget.of(Duration.ofHours(1), () -> false);

    @Test
    void aTradeOffWithNoObjectiveRecommendsNothing() {
        JsonNode result = measure("EnterBudgetPerFrame=5,500");
        assertThat(result.get("recommended").isNull()).isTrue();
        assertThat(result.get("verdict").asText()).isEqualTo("inconclusive");
        assertThat(result.get("exercised").asBoolean()).isTrue();
        assertThat(result.at("/arms/1/join_time.p99_ratio_high").asDouble(1)).isLessThan(1);
    }

    @Test
    void aRankingStopsOnceItIsClear() {
        JsonNode result = measureBy("join_time.p99", "EnterBudgetPerFrame=5,500", small());
        assertThat(result.get("recommended").asText()).isEqualTo("500");
        assertThat(result.get("repeats").asInt()).isEqualTo(8);
    }

    @Test
    void aShapeThatIsRankedByWhatClientsSeeIsSimulatedAndATieTakesManySeeds() {
        JsonNode result = measureBy("frame_latency.p99", "IncrementalInterest", tiny());
        assertThat(result.get("verdict").asText()).isEqualTo("no_difference");
        assertThat(result.get("repeats").asInt()).isEqualTo(60);
    }

    @Test
    void twoValuesThatBothBeatTheFirstMustBeToldApartToo() {
        double[] first = {9, 9, 9, 9};
        double[] second = {5, 6, 5, 6};
        assertThat(isSettled(first, second, new double[] {6, 5, 6, 5})).isFalse();
        assertThat(isSettled(first, second, new double[] {2.5, 3, 2.5, 3})).isTrue();
    }

    @Test
    void aThresholdRulesArmsOut() {
        JsonNode result = measure("EnterBudgetPerFrame=5,500", Threshold.parse("enter_backlog.max<100ms"));
        assertThat(result.get("recommended").asText()).isEqualTo("500");
        assertThat(result.at("/arms/0/ruled_out_by").asText()).startsWith("enter_backlog.max<100ms");
    }

    @Test
    void anOptionThatWasNeverReachedIsReportedAsSuch() {
        assertThat(measure("MaxSessions=100,200").get("warnings").toString()).contains("never exercised");
    }

    @Test
    void theMetricRanksWhatTheThresholdsLeave() {
        MetricSamples metric = new MetricSamples(
                "x", Unit.NUMBER, false, new double[][] {{9, 10, 11}, {1, 1, 1}, {5, 5.5, 6}, {7, 8, 9}}, 0.05);
        Conclusion conclusion =
                new Ranking(List.of("a", "b", "c", "d"), Set.of(1), metric, 0.03).conclude(Duration.ZERO, 200);
        assertThat(conclusion.verdict()).isEqualTo(ArmVerdict.BETTER);
        assertThat(conclusion.recommended()).isEqualTo("c");
    }

    @Test
    void whenTheFirstIsRuledOutTheRestAreRankedOnlyOnEvidence() {
        assertThat(choiceAfterFirst(new double[] {5, 5.1, 5}, new double[] {9, 9.1, 9}))
                .isEqualTo("b");
        assertThat(choiceAfterFirst(new double[] {5, 9, 4}, new double[] {9, 4, 6}))
                .isNull();
        assertThat(choiceAfterFirst(new double[] {5, 5, 5}, new double[] {1, Double.NaN, 1}))
                .isNull();
    }

    @Test
    void aThresholdOnRealTimeRulesNoArmOut() {
        assertThatThrownBy(() -> measure("EnterBudgetPerFrame=5,500", Threshold.parse("server.tick_time.max<9ms")))
                .hasMessageContaining("--metric");
    }

    @Test
    void aValueThatTurnsClientsAwayIsRuledOutAndWithNoOtherTheResultIsInvalid() {
        assertThat(measure("MaxSessions=1,100").get("recommended").asText()).isEqualTo("100");
        assertThat(measure("MaxSessions=1,2").get("valid").asBoolean(true)).isFalse();
    }

    @Test
    void noBudgetIsPromisedThatWouldBuyMoreRepeatsThanAreEverRun() {
        MetricSamples noisy =
                new MetricSamples("x", Unit.NUMBER, false, new double[][] {{10, 10, 10, 10}, {5, 20, 5, 20}}, 0.05);
        List<String> values = List.of("a", "b");
        assertThat(new Ranking(values, Set.of(), noisy, 0.03)
                        .conclude(Duration.ofMinutes(1), 200)
                        .advice())
                .contains("No --budget would settle it");
        assertThat(new Ranking(values, Set.of(), noisy, 0.03)
                        .conclude(Duration.ofMinutes(1), Integer.MAX_VALUE)
                        .advice())
                .contains("About --budget");
    }

    @Test
    void aValueThatTurnsClientsAwayIsNotRecommended() {
        JsonNode result = measure("MaxSessions=100,1", Threshold.parse("clients.joined<3"));
        assertThat(result.get("recommended").isNull()).isTrue();
        assertThat(result.get("warnings").toString())
                .contains("With 1, a run was not valid: 2 of 3 clients never joined");
    }

    @Test
    void everyOptionHasAWorkloadAndValuesToCompareAndEveryShapeACounter() {
        for (Setting<?> setting : EngineOptions.all()) {
            OptionWorkload workload = OptionWorkload.of(setting);
            OptionValues option = OptionValues.parse(
                    setting.name(), workload.scenario().server().options(), null);
            assertThat(option.isAgainstItself()).as(setting.name()).isFalse();
            assertThat(!workload.counters().isEmpty()).as(setting.name()).isEqualTo(option.isTimed());
        }
    }

    @Test
    void oneValueIsComparedWithTheOneInForce() {
        EngineOptions inForce = EngineOptions.defaults().with("FrameBytes", "8KiB");
        assertThat(OptionValues.parse("frame-bytes=4096", inForce, null).values())
                .containsExactly("8KiB", "4KiB");
    }

    @Test
    void theEquivalenceCheckPassesAShapeAndCatchesOneThatChangesTheView() {
        Scenario small = small();
        OptionValues shape =
                OptionValues.parse("IncrementalInterest", small.server().options(), null);
        MirrorEquivalence same = MirrorEquivalence.check(shape, small, AMPLE);
        assertThat(same.compared()).isPositive();
        assertThat(same.differing()).isZero();
        OptionValues limit = OptionValues.parse(
                "KnownEntitiesPerSession=5,500", small.server().options(), null);
        assertThat(MirrorEquivalence.check(limit, small, AMPLE).differing()).isPositive();
    }

    private static boolean isSettled(double[]... samples) {
        return new Ranking(
                        List.of("a", "b", "c"),
                        Set.of(),
                        new MetricSamples("x", Unit.NUMBER, false, samples, 0.05),
                        0.03)
                .isSettled();
    }

    private static String choiceAfterFirst(double[] b, double[] c) {
        MetricSamples metric = new MetricSamples("x", Unit.NUMBER, false, new double[][] {b, b, c}, 0.05);
        return new Ranking(List.of("a", "b", "c"), Set.of(0), metric, 0.03)
                .conclude(Duration.ZERO, 200)
                .recommended();
    }

    private static Scenario tiny() {
        Workload workload = Workload.defaults().withStages(Stages.of(1, Duration.ZERO, Duration.ofSeconds(1)));
        return new Scenario(ServerSpec.defaults().withEntities(20), workload, Transport.WS, List.of());
    }

    private static Scenario small(Threshold... thresholds) {
        Workload workload = Workload.defaults().withStages(Stages.of(3, null, Duration.ofSeconds(2)));
        return new Scenario(ServerSpec.defaults().withEntities(2000), workload, Transport.WS, List.of(thresholds));
    }

    private static JsonNode measure(String subject, Threshold... thresholds) {
        return measureBy(null, subject, small(thresholds));
    }

    private static JsonNode measureBy(String metricName, String subject, Scenario scenario) {
        OptionValues option = OptionValues.parse(subject, EngineOptions.defaults(), metricName);
        ExperimentReport report = new Experiment(
                        option,
                        scenario,
                        metricName,
                        0.03,
                        new PlantedTimer((arm, clients) -> fail("It is not timed.")))
                .run(AMPLE, line -> {});
        assertThat(report.render(Format.CSV).lines()).hasSize(3);
        assertThat(report.render(Format.HTML)).contains(option.setting().name());
        try {
            return new ObjectMapper().readTree(report.render(Format.JSON));
        } catch (JsonProcessingException e) {
            throw new AssertionError(e);
        }
    }
}
