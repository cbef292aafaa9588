package plaza.loadgen.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.BotMetrics;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.steps.MessagePattern;
import plaza.loadgen.spec.steps.Saves;
import plaza.loadgen.spec.steps.Step;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.template.PlainValues;
import plaza.loadgen.spec.template.Template;
import plaza.loadgen.spec.template.TreeTemplate;
import plaza.loadgen.spec.workload.ClientValues;
import plaza.loadgen.spec.workload.Stay;

/** Reads one cohort's steps. */
final class StepsReader {
    static final List<String> KEYS =
            List.of("send", "await", "timeout", "save", "metric", "every", "wait", "listen", "unless", "since");

    private static final List<String> LISTEN_KEYS = List.of("listen", "unless", "since", "metric", "save", "send");
    private static final List<String> AWAIT_KEYS = List.of("await", "send", "every", "timeout", "save", "metric");

    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration SHORTEST = Duration.ofMillis(1);
    private static final Duration LONGEST = Duration.ofDays(365);

    /** For an await that names no metric. */
    private static final Metric AWAIT_TIME = Metric.named("await_time", Unit.MILLISECONDS);

    private static final Pattern SAVED_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_-]{0,63}");

    private final Set<String> takenNames = BotMetrics.reservedNames();
    private final List<Steps.Use> uses = new ArrayList<>();
    private List<String> saved = List.of();

    /** Each value that has been read, under its key, for the checksum. */
    private final List<@Nullable Object> meaning = new ArrayList<>();

    private long mostAwaits;

    private StepsReader() {}

    static Steps read(Node list) {
        if (list.asList().isEmpty() || list.asList().size() > Steps.MAX_STEPS) {
            throw list.mistake("Give from 1 to " + Steps.MAX_STEPS + " steps, each on a line that starts with '- '.");
        }
        StepsReader reader = new StepsReader();
        List<Step> steps = list.asList().stream().map(reader::step).toList();
        return new Steps(
                steps, UserCode.checksumOf(PlainValues.json(reader.meaning).getBytes(UTF_8)), List.copyOf(reader.uses));
    }

    private Step step(Node node) {
        Map<String, Node> keys = node.asMap(KEYS);
        meaning.add("step");
        if (keys.containsKey("wait")) {
            allowOnly(keys, List.of("wait"), "'wait', which is a step of its own");
            Stay length = node.get("wait").as(Stay::parse);
            checkLength(node.get("wait"), length.longest());
            note("wait", length.toString());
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
                    "A step needs 'send', 'await', 'wait' or 'listen'. Only its first key has a '-' before it.");
        }
        Step.Exchange exchange = new Step.Exchange(
                node.line(),
                node.find("send").map(this::message).orElse(null),
                keys.containsKey("await") ? answer(node) : null);
        return keys.containsKey("every") ? every(node.get("every"), exchange) : exchange;
    }

    private Step every(Node node, Step.Exchange exchange) {
        if (exchange.send() == null) {
            throw node.mistake("'every' repeats a 'send'. Add one, or use 'listen' for each message of a kind.");
        }
        Duration period = duration("every", node);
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
                pattern("await", step.get("await")),
                step.find("timeout").map(node -> duration("timeout", node)).orElse(USUAL_TIMEOUT),
                step.find("metric").map(this::metric).orElse(AWAIT_TIME),
                saves(step));
    }

    private Step listen(Node step) {
        if (Stream.of("since", "metric", "save", "send")
                .allMatch(key -> step.find(key).isEmpty())) {
            throw step.mistake("This 'listen' does nothing. Add 'since' and 'metric', 'save' or 'send'.");
        }
        boolean isTimed = step.find("since").or(() -> step.find("metric")).isPresent();
        return new Step.Listen(
                step.line(),
                pattern("listen", step.get("listen")),
                step.find("unless").map(node -> pattern("unless", node)).orElse(null),
                isTimed ? new Step.Delay(note("since", step.get("since").asText()), metric(step.get("metric"))) : null,
                saves(step),
                step.find("send").map(this::message).orElse(null));
    }

    private TreeTemplate message(Node node) {
        TreeTemplate message = tree("send", node);
        if (message.tree() instanceof Template) {
            throw node.mistake(
                    "A text is sent as it is, so a value could not be escaped in it. Give keys with values, or a list.");
        }
        return message;
    }

    private MessagePattern pattern(String key, Node node) {
        return new MessagePattern(tree(key, node));
    }

    private TreeTemplate tree(String key, Node node) {
        TreeTemplate tree = TreeTemplate.read(node, (name, place) -> uses.add(new Steps.Use(name, place, saved)));
        if (tree.tree() == null) {
            throw node.mistake("This needs a message, such as {type: join}.");
        }
        return note(key, tree);
    }

    private Saves saves(Node step) {
        Map<String, String> paths = new LinkedHashMap<>();
        step.find("save")
                .ifPresent(map -> map.asMap().forEach((name, path) -> {
                    if (!SAVED_NAME.matcher(name).matches() || ClientValues.BUILT_IN.contains(name)) {
                        throw path.mistake(
                                "A value cannot be saved by this name. Use letters, digits and _, and not client, seq or now.");
                    }
                    paths.put(name, path.asText());
                }));
        saved = Stream.concat(saved.stream(), paths.keySet().stream())
                .distinct()
                .toList();
        return new Saves(note("save", paths));
    }

    private Metric metric(Node node) {
        if (takenNames.contains(node.asText())
                || Steps.COUNTERS.stream().map(Instrument::name).anyMatch(node.asText()::equals)) {
            throw node.mistake(
                    PlainText.quoted(node.asText()) + " is one of plaza's own figures. Choose another name.");
        }
        return node.as(name -> Metric.named(note("metric", name), Unit.MILLISECONDS));
    }

    private Duration duration(String key, Node node) {
        Duration length = node.asDuration();
        checkLength(node, length);
        note(key, length.toNanos());
        return length;
    }

    private <T> T note(String key, T value) {
        meaning.add(Map.of(key, value));
        return value;
    }

    private static void checkLength(Node node, Duration length) {
        if (length.compareTo(SHORTEST) < 0 || length.compareTo(LONGEST) > 0) {
            throw node.mistake("Give a time from 1ms to 365d.");
        }
    }

    private static void allowOnly(Map<String, Node> keys, List<String> allowed, String what) {
        keys.forEach((key, node) -> {
            if (!allowed.contains(key)) {
                throw node.mistake("This does not go with " + what + ". Leave it out, or start a new step with '- '.");
            }
        });
    }
}
