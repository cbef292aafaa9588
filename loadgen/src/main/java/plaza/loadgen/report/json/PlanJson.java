package plaza.loadgen.report.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.workload.PlannedLoad;

/** A report's {@code run.plan}, which a capture keeps too. */
public final class PlanJson {
    private PlanJson() {}

    /** The plan as one line of JSON. */
    public static String print(PlannedLoad plan) {
        return Json.tree(plan).toString();
    }

    /** Reads what {@link #print} gave, or throws an {@link InputException} that says what is wrong with it. */
    public static PlannedLoad parse(String text) {
        try {
            return Json.read("plan", Json.parse(text), PlannedLoad.class);
        } catch (JsonProcessingException e) {
            throw new InputException("it is damaged: 'plan' should be JSON.", e);
        }
    }
}
