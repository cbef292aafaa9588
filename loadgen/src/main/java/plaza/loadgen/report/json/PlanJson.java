package plaza.loadgen.report.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.PlannedCohort;
import plaza.loadgen.spec.workload.PlannedLoad;
import plaza.loadgen.spec.workload.Stages;

/** A report's {@code run.plan}, which a capture keeps too. */
public final class PlanJson {
    private PlanJson() {}

    /** The plan as one line of JSON. */
    public static String print(PlannedLoad plan) {
        ObjectNode json = Json.object();
        write(plan, json);
        return json.toString();
    }

    /** Reads what {@link #print} gave, or throws an {@link InputException} that says what is wrong with it. */
    public static PlannedLoad parse(String text) {
        try {
            return read(new Field("plan", Json.parse(text)));
        } catch (JsonProcessingException e) {
            throw new InputException("it is damaged: 'plan' should be JSON.", e);
        }
    }

    static void write(PlannedLoad plan, ObjectNode json) {
        ArrayNode stages = json.putArray("stages");
        for (Stages.Stage stage : plan.stages()) {
            stages.addObject().put("duration_ms", millis(stage.duration())).put("clients", stage.clients());
        }
        ArrayNode cohorts = json.putArray("cohorts");
        plan.cohorts().forEach(cohort -> writeCohort(cohort, cohorts.addObject()));
    }

    static PlannedLoad read(Field json) {
        json.require(json.node().isObject(), "an object");
        return new PlannedLoad(
                json.get("stages").items().stream()
                        .map(stage -> new Stages.Stage(
                                stage.get("duration_ms").millis(),
                                stage.get("clients").smallCount()))
                        .toList(),
                json.get("cohorts").items().stream().map(PlanJson::readCohort).toList());
    }

    private static void writeCohort(PlannedCohort cohort, ObjectNode json) {
        Impairment link = cohort.link();
        json.put("name", cohort.name())
                .put("share", cohort.share())
                .put("commands_per_second", cohort.commandsPerSecond())
                .putObject("link")
                .put("loss", link.loss())
                .put("latency_ms", millis(link.latency()))
                .put("jitter_ms", millis(link.jitter()))
                .put("reorder", link.reorder())
                .put("duplicate", link.duplicate())
                .put("bytes_per_second", link.bytesPerSecond());
        ArrayNode faults = json.putArray("faults");
        for (FaultSchedule fault : cohort.faults()) {
            faults.addObject()
                    .put("kind", Names.of(fault.kind()))
                    .put("after_ms", millis(fault.after()))
                    .put("every_ms", millis(fault.every()))
                    .put("for_ms", millis(fault.length()))
                    .put("read_share", fault.readShare());
        }
    }

    private static PlannedCohort readCohort(Field json) {
        Field link = json.get("link");
        return new PlannedCohort(
                json.get("name").text(),
                json.get("share").number(),
                new Impairment(
                        link.get("loss").number(),
                        link.get("latency_ms").millis(),
                        link.get("jitter_ms").millis(),
                        link.get("reorder").number(),
                        link.get("duplicate").number(),
                        link.get("bytes_per_second").whole()),
                json.get("faults").items().stream().map(PlanJson::readFault).toList(),
                json.get("commands_per_second").number());
    }

    private static FaultSchedule readFault(Field json) {
        return new FaultSchedule(
                json.get("kind").oneOf(FaultSchedule.Kind.values(), Names::of),
                json.get("after_ms").isPresent() ? json.get("after_ms").millis() : null,
                json.get("every_ms").isPresent() ? json.get("every_ms").millis() : null,
                json.get("for_ms").millis(),
                json.get("read_share").number());
    }

    private static @Nullable Double millis(@Nullable Duration duration) {
        return duration == null ? null : duration.toNanos() / 1e6;
    }
}
