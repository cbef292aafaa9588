package plaza.loadgen.spec.steps;

import java.util.List;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.endpoint.RequestTemplate;
import plaza.loadgen.spec.workload.ClientValues;
import plaza.loadgen.spec.workload.OptionTemplate;
import plaza.loadgen.spec.workload.Workload;

/** Finds what is wrong with a run's placeholders before it starts, once its data and its servers are known. */
public final class Placeholders {
    private Placeholders() {}

    /** Throws {@link InputException} for a placeholder in the steps or a protocol's options that nothing fills. */
    public static void check(Workload workload) {
        Steps.in(workload).forEach(steps -> steps.check(workload.data()));
        for (OptionTemplate option : workload.protocol().templates()) {
            savedByEachCohort(workload).forEach(saved -> option.check(workload.data(), saved));
        }
        if (!workload.logins().isEmpty()
                && workload.cohorts().stream()
                        .allMatch(cohort -> LoginSteps.of(cohort).login() != null)) {
            throw new InputException(
                    "--tokens would have no effect, since every cohort has a 'login' step. Leave out one of them.");
        }
    }

    /** The same for a URL and its headers, and for a cell that cannot stand in them. */
    public static void checkRequest(Target target, Workload workload) {
        String place = "The URL or a header";
        try {
            RequestTemplate request = new RequestTemplate(target);
            for (List<String> saved : savedByEachCohort(workload)) {
                request.names().forEach(name -> ClientValues.checkName(name, workload.data(), saved));
            }
            long rows = request.names().isEmpty()
                    ? 0
                    : Math.min(workload.data().rows().size(), workload.stages().clientsInAll());
            for (int client = 0; client < rows; client++) {
                place = "Row " + (client + 1) + " of the data, below its heading";
                request.fill(new ClientValues(client, workload.data(), () -> 0));
            }
        } catch (InputException mistake) {
            throw mistake.at(place);
        }
    }

    /** What the generator itself asks a server with, as for its figures: the first client's request before any login. */
    public static Target forGenerator(Target target, Workload workload) {
        return target.asking(new RequestTemplate(target).fill(new ClientValues(0, workload.data(), () -> 0)));
    }

    /** What is the same for all cohorts can use only what each one's login saves. */
    private static List<List<String>> savedByEachCohort(Workload workload) {
        return workload.cohorts().stream()
                .filter(cohort -> cohort.weight() > 0)
                .map(cohort -> LoginSteps.of(cohort).saved())
                .toList();
    }
}
