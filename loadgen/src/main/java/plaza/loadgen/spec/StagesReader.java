package plaza.loadgen.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.workload.ArrivalRate;
import plaza.loadgen.spec.workload.Arrivals;
import plaza.loadgen.spec.workload.DurationRange;
import plaza.loadgen.spec.workload.StageOverrides;
import plaza.loadgen.spec.workload.Stages;

/** Reads the keys of a scenario that say how many clients there are over time. */
final class StagesReader {
    static final List<String> STAGE_KEYS = List.of("duration", "clients", "arrival_rate");

    private StagesReader() {}

    static Stages read(Node top, Stages defaults) {
        Optional<Node> list = top.find("stages");
        Optional<Node> simple = firstOf(top, "arrival_rate", "clients", "ramp", "duration");
        if (list.isPresent() && simple.isPresent()) {
            throw simple.get()
                    .mistake("This cannot be used with 'stages'. Give either stages, or clients, ramp and duration.");
        }
        if (list.isPresent()) {
            return list.get().asList().stream()
                            .anyMatch(stage -> stage.find("arrival_rate").isPresent())
                    ? ofArrivals(list.get(), top.get("stay").as(DurationRange::parse))
                    : ofClients(list.get(), top.find("stay"));
        }
        StageOverrides given = new StageOverrides(
                top.find("clients")
                        .map(node -> node.asInt(1, Stages.MAX_CLIENTS))
                        .orElse(null),
                top.find("arrival_rate")
                        .map(node -> node.as(ArrivalRate::parse))
                        .orElse(null),
                top.find("stay").map(node -> node.as(DurationRange::parse)).orElse(null),
                top.find("ramp").map(Node::asDuration).orElse(null),
                top.find("duration").map(Node::asDuration).orElse(null));
        return firstOf(top, "arrival_rate", "stay", "duration", "clients", "ramp")
                .orElse(top)
                .check(defaults, given::applyTo);
    }

    /** A stage that gives no count holds the one before. */
    private static Stages ofClients(Node list, Optional<Node> stay) {
        if (stay.isPresent()) {
            throw stay.get().mistake("A stay is for clients that arrive at a rate. Give the stages an 'arrival_rate'.");
        }
        List<Stages.Stage> stages = new ArrayList<>();
        int clients = 0;
        for (Node stage : list.asList()) {
            stage.asMap(STAGE_KEYS);
            clients = stage.find("clients")
                    .map(node -> node.asInt(0, Stages.MAX_CLIENTS))
                    .orElse(clients);
            stages.add(new Stages.Stage(stage.get("duration").asDuration(), clients));
        }
        return list.check(stages, Stages::new);
    }

    /** A stage that gives no rate holds the one before. */
    private static Stages ofArrivals(Node list, DurationRange stay) {
        List<Arrivals.Stage> stages = new ArrayList<>();
        ArrivalRate rate = ArrivalRate.ZERO;
        for (Node stage : list.asList()) {
            Node clients = stage.asMap(STAGE_KEYS).get("clients");
            if (clients != null) {
                throw clients.mistake(
                        "The stages of a run give either 'clients' or 'arrival_rate'. Use one in all of them.");
            }
            rate = stage.find("arrival_rate")
                    .map(node -> node.as(ArrivalRate::parse))
                    .orElse(rate);
            stages.add(new Arrivals.Stage(stage.get("duration").asDuration(), rate));
        }
        return list.check(stages, all -> Stages.of(new Arrivals(all, stay)));
    }

    private static Optional<Node> firstOf(Node top, String... keys) {
        return Stream.of(keys).flatMap(key -> top.find(key).stream()).findFirst();
    }
}
