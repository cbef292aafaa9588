package plaza.loadgen.spec;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.Numbers;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.workload.BotSpec;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;

/** Reads the cohorts of a scenario file, and their links and faults. */
final class CohortReader {
    static final List<String> KEYS =
            List.of("share", "like", "link", "bot", "steps", "commands", "pause", "slow", "wedge", "churn", "drift");
    static final List<String> LINK_KEYS = List.of("loss", "latency", "jitter", "reorder", "duplicate", "bandwidth");

    private CohortReader() {}

    static List<Cohort> cohorts(Node map, Function<String, Optional<BotSpec>> bots) {
        return map.asMap().entrySet().stream()
                .map(entry -> withBot(cohortOrMisplacedKey(entry.getKey(), entry.getValue()), entry.getValue(), bots))
                .toList();
    }

    static Impairment link(Node node, Impairment base) {
        node.asMap(LINK_KEYS);
        double loss = node.find("loss").map(Node::asPercent).orElse(base.loss());
        Duration latency = node.find("latency").map(Node::asDuration).orElse(base.latency());
        Duration jitter = node.find("jitter").map(Node::asDuration).orElse(base.jitter());
        double reorder = node.find("reorder").map(Node::asPercent).orElse(base.reorder());
        double duplicate = node.find("duplicate").map(Node::asPercent).orElse(base.duplicate());
        long bandwidth = node.find("bandwidth").map(Node::asSize).orElse(base.bytesPerSecond());
        return node.check(base, unused -> new Impairment(loss, latency, jitter, reorder, duplicate, bandwidth));
    }

    static List<String> keysOf(FaultSchedule.Kind kind) {
        return switch (kind) {
            case PAUSE -> List.of("after", "every", "for");
            case SLOW -> List.of("after", "every", "for", "read");
            case WEDGE -> List.of("after");
            case CHURN, DRIFT -> List.of("after", "every");
        };
    }

    /** A key that is indented wrongly reads as a cohort's name, and then fails for a reason that would only confuse. */
    private static Cohort cohortOrMisplacedKey(String name, Node node) {
        try {
            return cohort(name, node);
        } catch (InputException mistake) {
            boolean isMisplaced = MisplacedKeys.isScenarioKey(name) && !Cohort.BUILT_IN.contains(Names.fold(name));
            throw isMisplaced ? node.unknownKey(Cohort.BUILT_IN) : mistake;
        }
    }

    /** A bare share stands for a built-in cohort. Any other starts from the built-in one of its name, or is {@code like} one. */
    private static Cohort cohort(String name, Node node) {
        if (node.isScalar()) {
            return node.check(share(node), weight -> Cohort.builtIn(name, weight));
        }
        node.asMap(KEYS);
        Cohort base = node.find("like")
                .map(like -> like.as(text -> Cohort.builtIn(text, 1)))
                .orElseGet(() -> Cohort.builtIn(Cohort.BUILT_IN.contains(Names.fold(name)) ? name : "healthy", 1));
        Map<FaultSchedule.Kind, FaultSchedule> faults = new EnumMap<>(FaultSchedule.Kind.class);
        base.faults().forEach(fault -> faults.put(fault.kind(), fault));
        for (FaultSchedule.Kind kind : FaultSchedule.Kind.values()) {
            node.find(Names.of(kind)).ifPresent(fault -> faults.put(kind, fault(kind, fault)));
        }
        double weight = node.find("share").map(CohortReader::share).orElse(1.0);
        Impairment link = node.find("link").map(each -> link(each, base.link())).orElse(base.link());
        List<CommandPlan> commands =
                node.find("commands").map(CommandReader::commands).orElse(base.commands());
        return node.check(name, each -> new Cohort(each, weight, List.copyOf(faults.values()), link, commands));
    }

    private static Cohort withBot(Cohort cohort, Node node, Function<String, Optional<BotSpec>> bots) {
        if (node.isScalar()) {
            return cohort;
        }
        Optional<Node> steps = node.find("steps");
        if (steps.isPresent() && node.find("bot").isPresent()) {
            throw steps.get().mistake("A cohort has either 'steps' or a 'bot'. Give each a cohort of its own.");
        }
        if (steps.isPresent()) {
            return cohort.withBot(StepsReader.read(steps.get()));
        }
        return node.find("bot")
                .flatMap(bot -> bot.as(reference -> bots.apply(UserCode.locate(reference, bot.folder()))))
                .map(cohort::withBot)
                .orElse(cohort);
    }

    private static double share(Node node) {
        return node.as(text -> Numbers.parseDecimal(text.replaceFirst("\\s*%$", "")));
    }

    /** With {@code after} and no {@code every}, the fault happens once. */
    private static FaultSchedule fault(FaultSchedule.Kind kind, Node node) {
        node.asMap(keysOf(kind));
        FaultSchedule builtIn = FaultSchedule.builtIn(kind);
        Duration after = node.find("after").map(Node::asDuration).orElse(null);
        Duration every = node.find("every").map(Node::asDuration).orElse(after == null ? builtIn.every() : null);
        Duration length = node.find("for").map(Node::asDuration).orElse(builtIn.length());
        double readShare = node.find("read").map(Node::asPercent).orElse(builtIn.readShare());
        return node.check(kind, each -> new FaultSchedule(each, after, every, length, readShare));
    }
}
