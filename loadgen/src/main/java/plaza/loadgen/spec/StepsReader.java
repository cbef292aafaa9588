package plaza.loadgen.spec;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.steps.HttpStep;
import plaza.loadgen.spec.steps.LoginSteps;
import plaza.loadgen.spec.steps.Step;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.template.Template;
import plaza.loadgen.spec.workload.DurationRange;

/** Reads one cohort's steps. */
final class StepsReader {
    static final List<String> KEYS = List.of(
            "send", "await", "timeout", "save", "metric", "every", "wait", "listen", "unless", "since", "http",
            "login");

    private static final List<String> LISTEN_KEYS = List.of("listen", "unless", "since", "metric", "save", "send");
    private static final List<String> AWAIT_KEYS = List.of("await", "send", "every", "timeout", "save", "metric");

    /** For an await that names no metric. */
    private static final Metric AWAIT_TIME = Metric.named("await_time", Unit.MILLISECONDS);

    private final StepValueReader values = new StepValueReader();
    private long mostAwaits;

    private StepsReader() {}

    static Steps read(Node list) {
        if (list.asList().isEmpty() || list.asList().size() > Steps.MAX_STEPS) {
            throw list.mistake("Give from 1 to " + Steps.MAX_STEPS + " steps, each on a line that starts with '- '.");
        }
        return new StepsReader().steps(list.asList());
    }

    private Steps steps(List<Node> nodes) {
        Deque<Node> rest = new ArrayDeque<>(nodes);
        List<HttpStep> requests = new ArrayList<>();
        while (!rest.isEmpty() && rest.element().find("http").isPresent()) {
            allowOnly(rest.element().asMap(KEYS), List.of("http", "timeout", "save", "metric"), "'http'");
            requests.add(HttpStepReader.read(rest.remove(), values));
        }
        Template login = !rest.isEmpty() && rest.element().find("login").isPresent() ? login(rest.remove()) : null;
        List<Step> steps = rest.stream().map(this::step).toList();
        return new Steps(new LoginSteps(List.copyOf(requests), login), steps, values.checksum(), values.uses());
    }

    private Template login(Node step) {
        allowOnly(step.asMap(KEYS), List.of("login"), "'login', which is a step of its own");
        Node node = step.get("login");
        Template login = node.as(Template::new);
        values.use(values.note("login", login.names()), node);
        return login;
    }

    private Step step(Node node) {
        Map<String, Node> keys = node.asMap(KEYS);
        values.note("step", keys.size());
        if (keys.containsKey("http") || keys.containsKey("login")) {
            throw node.mistake(
                    "This is done before the client connects. Put any 'http' steps first, then at most one 'login', and then the rest.");
        }
        if (keys.containsKey("wait")) {
            allowOnly(keys, List.of("wait"), "'wait', which is a step of its own");
            DurationRange length = node.get("wait").as(DurationRange::parse);
            StepValueReader.checkLength(node.get("wait"), length.longest());
            values.note("wait", length.toString());
            return new Step.Wait(length);
        }
        if (keys.containsKey("listen")) {
            allowOnly(keys, LISTEN_KEYS, "'listen'");
            return listen(node);
        }
        if (keys.containsKey("await")) {
            allowOnly(keys, AWAIT_KEYS, "'await'");
        } else if (keys.containsKey("send")) {
            allowOnly(keys, List.of("send", "every"), "a 'send' that has no 'await'");
        } else {
            throw node.mistake(
                    "A step needs 'send', 'await', 'wait', 'listen', 'http' or 'login'. Only its first key has a '-' before it.");
        }
        Step.Exchange exchange = new Step.Exchange(
                node.line(),
                node.find("send").map(values::message).orElse(null),
                keys.containsKey("await") ? answer(node) : null);
        return keys.containsKey("every") ? every(node.get("every"), exchange) : exchange;
    }

    private Step every(Node node, Step.Exchange exchange) {
        if (exchange.send() == null) {
            throw node.mistake("'every' repeats a 'send'. Add one, or use 'listen' for each message of a kind.");
        }
        Duration period = values.duration("every", node);
        if (exchange.answer() != null) {
            mostAwaits += exchange.answer().timeout().dividedBy(period) + 1;
        }

        if (mostAwaits > Steps.MAX_AWAITS) {
            throw node.mistake(
                    "A client could be awaiting %s answers at once, and the limit is %s. Give a longer period or a shorter timeout."
                            .formatted(mostAwaits, Steps.MAX_AWAITS));
        }
        return new Step.Every(period, exchange);
    }

    private Step.Answer answer(Node step) {
        return new Step.Answer(
                values.pattern("await", step.get("await")),
                values.timeout(step),
                step.find("metric").map(values::metric).orElse(AWAIT_TIME),
                values.saves(step));
    }

    private Step listen(Node step) {
        if (Stream.of("since", "metric", "save", "send")
                .allMatch(key -> step.find(key).isEmpty())) {
            throw step.mistake("This 'listen' does nothing. Add 'since' and 'metric', 'save' or 'send'.");
        }
        boolean isTimed = step.find("since").or(() -> step.find("metric")).isPresent();
        return new Step.Listen(
                step.line(),
                values.pattern("listen", step.get("listen")),
                step.find("unless").map(node -> values.pattern("unless", node)).orElse(null),
                isTimed
                        ? new Step.Delay(
                                values.note("since", step.get("since").asText()), values.metric(step.get("metric")))
                        : null,
                values.saves(step),
                step.find("send").map(values::message).orElse(null));
    }

    private static void allowOnly(Map<String, Node> keys, List<String> allowed, String what) {
        keys.forEach((key, node) -> {
            if (!allowed.contains(key)) {
                throw node.mistake("This does not go with " + what + ". Leave it out, or start a new step with '- '.");
            }
        });
    }
}
