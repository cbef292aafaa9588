package plaza.loadgen.spec;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.report.model.MetricSet;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.spec.document.Documents;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.document.UnknownKeyException;
import plaza.loadgen.spec.server.ServerConfigs;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.Workload;

/** Reads a scenario file, or a config file, which holds what a scenario has under {@code server}. Every mistake names the file and the line. */
public final class ScenarioFiles {
    static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "$schema",
                            "seed",
                            "server",
                            "transport",
                            "headers",
                            "clients",
                            "arrival_rate",
                            "stay",
                            "ramp",
                            "duration",
                            "stages",
                            "command_rate",
                            "link",
                            "data",
                            "cohorts",
                            "thresholds"),
                    ProtocolReader.KEYS.stream())
            .toList();

    private ScenarioFiles() {}

    /** The defaults with the file's values laid over them. */
    public static Scenario read(Path file, Scenario defaults) {
        return read(file, defaults, ScenarioInputs.AS_NAMED);
    }

    /** The same, with another way to read the files that it names. */
    public static Scenario read(Path file, Scenario defaults, ScenarioInputs inputs) {
        try {
            return scenario(Documents.read(file), defaults, inputs);
        } catch (UnknownKeyException unknown) {
            throw MisplacedKeys.inScenario(unknown);
        }
    }

    /** Reads one of plaza's own scenarios, which names no file. */
    public static Scenario parse(String text) {
        return scenario(Documents.parse(text, Path.of("scenario")), Scenario.defaults(), ScenarioInputs.AS_NAMED);
    }

    /** The defaults with a config file's values laid over them. */
    public static ServerSpec readConfig(Path file, ServerSpec defaults) {
        try {
            return ServerConfigs.apply(Documents.read(file), defaults);
        } catch (UnknownKeyException unknown) {
            throw MisplacedKeys.inConfig(unknown);
        }
    }

    private static Scenario scenario(Node top, Scenario defaults, ScenarioInputs inputs) {
        Map<String, Node> keys = top.asMap(KEYS);
        if (keys.isEmpty()) {
            throw top.mistake("The scenario is empty. Give it clients, stages or cohorts, or leave out --scenario.");
        }
        ServerSpec unseeded = top.find("server")
                .map(node -> inputs.server(node, defaults.server()))
                .orElse(defaults.server());
        ServerSpec server =
                top.find("seed").map(Node::asLong).map(unseeded::withSeed).orElse(unseeded);

        Workload workload = defaults.workload()
                .withStages(StagesReader.read(top, defaults.workload().stages()))
                .withSeed(server.seed())
                .withProtocol(ProtocolReader.read(
                        top, defaults.workload().protocol(), reference -> inputs.protocol(reference, server)));
        workload = apply(keys.get("command_rate"), Node::asDouble, workload, Workload::withCommandRateHz);
        workload =
                apply(keys.get("link"), node -> CohortReader.link(node, Impairment.NONE), workload, Workload::withLink);
        workload = apply(
                keys.get("data"),
                node -> node.as(name -> inputs.data(node.folder().resolve(name))),
                workload,
                Workload::withData);
        workload = apply(
                keys.get("cohorts"),
                node -> CohortReader.cohorts(node, reference -> inputs.bot(reference, server)),
                workload,
                Workload::withCohorts);

        List<Threshold> thresholds = thresholds(top, workload, inputs.addsBots());
        Scenario scenario = new Scenario(server, workload, defaults.transport(), thresholds);
        scenario = apply(keys.get("headers"), ScenarioFiles::headers, scenario, Scenario::with);
        return apply(keys.get("transport"), node -> node.asEnum(Transport.class), scenario, Scenario::withTransport);
    }

    /** A flag may still change the protocol, so any built-in figure passes here. */
    private static List<Threshold> thresholds(Node top, Workload workload, boolean addsCode) {
        return top.find("thresholds").stream()
                .flatMap(list -> list.asList().stream())
                .map(node -> node.check(
                        node.as(Threshold::parse),
                        threshold ->
                                threshold.check(threshold.expectedMetrics(MetricSet.BUILT_IN, workload, addsCode))))
                .toList();
    }

    static RequestHeaders headers(Node map) {
        // The usual messages would repeat a value that has become the whole node, or part of a key.
        if (map.isScalar()
                || map.asMap().keySet().stream().anyMatch(name -> name.contains(":") || name.contains(" "))) {
            throw map.mistake("Give each header on a line of its own below this one, as Name: value.");
        }
        List<RequestHeaders.Header> headers = new ArrayList<>();
        map.asMap()
                .forEach((name, node) ->
                        headers.add(node.check(node.asText(), value -> new RequestHeaders.Header(name, value))));
        return map.check(headers, RequestHeaders::new);
    }

    private static <V, T> T apply(@Nullable Node node, Function<Node, V> read, T base, BiFunction<T, V, T> change) {
        return node == null ? base : node.check(read.apply(node), value -> change.apply(base, value));
    }
}
