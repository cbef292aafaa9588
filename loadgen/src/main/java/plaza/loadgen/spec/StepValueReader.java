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
import plaza.engine.internal.support.text.PlainText;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.BotMetrics;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.steps.MessagePattern;
import plaza.loadgen.spec.steps.Saves;
import plaza.loadgen.spec.steps.Steps;
import plaza.loadgen.spec.template.PlainValues;
import plaza.loadgen.spec.template.Template;
import plaza.loadgen.spec.template.TreeTemplate;
import plaza.loadgen.spec.workload.ClientValues;

/** Reads the values in one cohort's steps, in their order, and keeps track of their placeholders and their checksum. */
final class StepValueReader {
    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration SHORTEST = Duration.ofMillis(1);
    private static final Duration LONGEST = Duration.ofDays(365);
    private static final Pattern SAVED_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_-]{0,63}");

    private final Set<String> takenNames = BotMetrics.reservedNames();
    private final List<Steps.Use> uses = new ArrayList<>();
    private List<String> saved = List.of();

    /** Each value that is no secret, under its key. */
    private final List<Object> meaning = new ArrayList<>();

    List<Steps.Use> uses() {
        return List.copyOf(uses);
    }

    String checksum() {
        return UserCode.checksumOf(PlainValues.json(meaning).getBytes(UTF_8));
    }

    void use(List<String> names, Node place) {
        names.forEach(name -> uses.add(new Steps.Use(name, place, saved)));
    }

    Duration timeout(Node step) {
        return step.find("timeout").map(node -> duration("timeout", node)).orElse(USUAL_TIMEOUT);
    }

    TreeTemplate message(Node node) {
        return note("send", secretMessage(node));
    }

    /** One that is left out of the checksum. */
    TreeTemplate secretMessage(Node node) {
        TreeTemplate message = tree(node);
        if (message.tree() instanceof Template) {
            throw node.mistake(
                    "A text is sent as it is, so a value could not be escaped in it. Give keys with values, or a list.");
        }
        return message;
    }

    MessagePattern pattern(String key, Node node) {
        return new MessagePattern(note(key, tree(node)));
    }

    private TreeTemplate tree(Node node) {
        TreeTemplate tree = TreeTemplate.read(node, (name, place) -> use(List.of(name), place));
        if (tree.tree() == null) {
            throw node.mistake("This needs a message, such as {type: join}.");
        }
        return tree;
    }

    Saves saves(Node step) {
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

    Metric metric(Node node) {
        if (takenNames.contains(node.asText())
                || Steps.COUNTERS.stream().map(Instrument::name).anyMatch(node.asText()::equals)) {
            throw node.mistake(
                    PlainText.quoted(node.asText()) + " is one of plaza's own figures. Choose another name.");
        }
        return node.as(name -> Metric.named(note("metric", name), Unit.MILLISECONDS));
    }

    Duration duration(String key, Node node) {
        Duration length = node.asDuration();
        checkLength(node, length);
        note(key, length.toNanos());
        return length;
    }

    /** Adds a value to the checksum, and gives it back. */
    <T> T note(String key, T value) {
        meaning.add(Map.of(key, value));
        return value;
    }

    static void checkLength(Node node, Duration length) {
        if (length.compareTo(SHORTEST) < 0 || length.compareTo(LONGEST) > 0) {
            throw node.mistake("Give a time from 1ms to 365d.");
        }
    }
}
