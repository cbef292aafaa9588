package plaza.loadgen.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import plaza.engine.internal.support.text.Names;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.workload.Argument;
import plaza.loadgen.spec.workload.ArgumentChoice;
import plaza.loadgen.spec.workload.ArgumentRange;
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
                default -> new ArgumentChoice(List.of(node.asText()));
            };
        }
        if (node.isList()) {
            if (node.asList().isEmpty()) {
                throw node.mistake("The list is empty. Give the values to choose from.");
            }
            return new ArgumentChoice(node.asList().stream().map(Node::asText).toList());
        }
        node.asMap(ARGUMENT_KEYS);
        Double step = node.find("step").map(Node::asDouble).orElse(null);
        Argument.Motion motion = node.find("motion")
                .map(each -> each.asEnum(Argument.Motion.class))
                .orElse(step == null ? Argument.Motion.RANDOM : Argument.Motion.WALK);
        if (step != null && (motion != Argument.Motion.WALK || step <= 0)) {
            throw node.mistake("'step' must be above 0, and goes only with 'motion: walk'.");
        }
        return new ArgumentRange(
                motion,
                node.find("min").map(CommandReader::bound).orElse(null),
                node.find("max").map(CommandReader::bound).orElse(null),
                step);
    }

    /** A double would round a 64-bit id. */
    private static Number bound(Node node) {
        if (Math.abs(node.asDouble()) > 0x1p52 && node.asText().matches("-?\\d{1,19}")) {
            return node.asLong();
        }
        return node.asDouble();
    }
}
