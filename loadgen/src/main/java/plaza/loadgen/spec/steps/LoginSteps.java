package plaza.loadgen.spec.steps;

import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.loadgen.spec.template.Template;
import plaza.loadgen.spec.workload.Cohort;

/**
 * What a client does before it connects.
 *
 * @param login the credential that it then gives to the server, in place of one from a file of tokens
 */
public record LoginSteps(List<HttpStep> requests, @Nullable Template login) {
    public static final LoginSteps NONE = new LoginSteps(List.of(), null);

    public static LoginSteps of(Cohort cohort) {
        return cohort.bot() instanceof Steps steps ? steps.beforeConnecting() : NONE;
    }

    /** The names that have values once the requests are over. */
    public List<String> saved() {
        return requests.stream()
                .flatMap(request -> request.saves().pathsByName().keySet().stream())
                .toList();
    }
}
