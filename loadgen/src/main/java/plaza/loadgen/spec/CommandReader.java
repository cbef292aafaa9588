package plaza.loadgen.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.workload.Argument;
import plaza.loadgen.spec.workload.CommandPlan;

/** Reads the commands that a scenario's cohort sends. */
final class CommandReader {
    static final List<String> KEYS = List.of("name", "rate", "arguments");
    static final List<String> ARGUMENT_KEYS = List.of("motion", "min", "max", "step");

    private CommandReader() {}

    static List<CommandPlan> commands(Node list) {
        return list.asList().stream().map(CommandReader::command).toList();
    }

    private static CommandPlan command(Node node) {
        UnaryOperator<InputException> locate = mistake -> node.mistake(mistake.getMessage());
        if (node.isScalar()) {
            return new CommandPlan(node.asText(), null, Map.of(), Argument.WALK, locate);
        }
        node.asMap(KEYS);
        Double rateHz = node.find("rate").map(Node::asDouble).orElse(null);
        Map<String, Argument> arguments = new LinkedHashMap<>();
        node.find("arguments")
                .ifPresent(map -> map.asMap().forEach((name, source) -> arguments.put(name, argument(source))));
        return node.check(
                node.get("name").asText(), name -> new CommandPlan(name, rateHz, arguments, Argument.WALK, locate));
    }

    private static Argument argument(Node node) {
        if (node.isScalar()) {
            return switch (Names.fold(node.asText())) {
                case "random" -> Argument.RANDOM;
                case "walk" -> Argument.WALK;
                case "true", "false" -> Argument.constant(node.asBoolean() ? 1 : 0);
                default -> Argument.constant(constant(node));
            };
        }
        node.asMap(ARGUMENT_KEYS);
        Double step = node.find("step").map(Node::asDouble).orElse(null);
        Argument.Motion motion = node.find("motion")
                .map(each -> each.asEnum(Argument.Motion.class))
                .orElse(step == null ? Argument.Motion.RANDOM : Argument.Motion.WALK);
        if (step != null && (motion != Argument.Motion.WALK || step <= 0)) {
            throw node.mistake("'step' must be above 0, and goes only with 'motion: walk'.");
        }
        return new Argument(
                motion,
                node.find("min").map(Node::asDouble).orElse(null),
                node.find("max").map(Node::asDouble).orElse(null),
                step);
    }

    private static double constant(Node node) {
        if (!Numbers.isDecimal(node.asText())) {
            throw node.mistake(PlainText.quoted(node.asText())
                    + " is not a value for an argument. Give a number such as 1.5, true, false, random or walk.");
        }
        return node.asDouble();
    }
}
