package plaza.loadgen.report.json;

import static plaza.loadgen.report.json.DamagedValueException.require;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.report.model.CohortTimeline;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.InvalidReason;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Shard;

/** The whole document, with its keys in the order in which they are written. */
record SavedReport(
        int schema,
        boolean valid,
        boolean partial,

        @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
        String abortedBy,

        List<String> invalidReasons,

        @JsonInclude(JsonInclude.Include.NON_NULL) @JsonSetter(nulls = Nulls.SET) @Nullable
        Boolean botAtFault,

        List<String> warnings,
        List<String> notes,
        Run run,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Shard> shards,
        @JsonUnwrapped SavedFigures total,
        Figures steady,
        Map<String, Figures> cohorts,
        List<Interval> intervals,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, CohortTimeline> cohortTimelines,

        ObjectNode server,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ObjectNode> servers,
        JsonNode generator,
        List<Judgement> thresholds) {
    static SavedReport of(Report report) {
        List<ObjectNode> servers = report.servers().stream()
                .map(server -> server.json().put("target", server.target()))
                .toList();
        return new SavedReport(
                ReportWriter.SCHEMA,
                report.valid(),
                report.partial(),
                report.abortedBy().orElse(null),
                report.invalidReasons(),
                report.botFault().isPresent() ? true : null,
                report.warnings(),
                report.notes(),
                report.run(),
                report.shards(),
                SavedFigures.of(report.total()),
                report.steady(),
                report.cohorts(),
                report.intervals(),
                report.cohortTimelines(),
                servers.size() == 1 ? servers.get(0) : Json.object(),
                servers.size() > 1 ? servers : List.of(),
                report.generator().map(Json::tree).orElseGet(Json::object),
                report.thresholds());
    }

    Report load() {
        Report.Builder report = Report.builder(run)
                .partial(partial)
                .steady(steady)
                .shards(shards)
                .intervals(intervals);
        Optional.ofNullable(abortedBy).ifPresent(report::abortedBy);
        InvalidReason.Side side =
                Objects.equals(botAtFault, true) ? InvalidReason.Side.BOT : InvalidReason.Side.UNKNOWN;
        invalidReasons.forEach(reason -> report.invalid(side, reason));
        if (!valid && invalidReasons.isEmpty()) {
            report.invalid("The saved report is marked as not valid.");
        }
        warnings.forEach(report::warning);
        notes.forEach(report::note);
        cohorts.forEach(report::cohort);
        require(
                cohortTimelines.isEmpty() || cohortTimelines.keySet().equals(cohorts.keySet()),
                "cohort_timelines",
                "one timeline for each cohort");
        cohortTimelines.forEach(report::cohortTimeline);
        for (ObjectNode stats : server.isEmpty() ? servers : List.of(server)) {
            require(stats.path("target").isTextual(), "server.target", "text");
            report.server(ServerStats.of(stats.path("target").asText(), stats));
        }
        if (!generator.isEmpty()) {
            report.generator(Json.read("generator", generator, GeneratorUsage.class));
        }
        Report loaded = report.build().withThresholds(thresholds);
        requireSame(total.load(), loaded.total());
        return loaded;
    }

    /** Totals that were edited by hand would otherwise be replaced without a word. */
    private static void requireSame(Figures stated, Figures sum) {
        MetricSet metrics = sum.metrics().plus(stated.metrics().custom());
        for (Counter counter : metrics.counters()) {
            require(stated.count(counter) == sum.count(counter), "counters." + counter, "the sum of the cohorts");
        }
        for (Metric metric : metrics.histograms()) {
            require(
                    stated.histogram(metric)
                            .toHistogram()
                            .equals(sum.histogram(metric).toHistogram()),
                    "histograms." + metric,
                    "the sum of the cohorts");
        }
    }
}
