package plaza.loadgen.spec.server;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import plaza.engine.internal.support.text.Names;
import plaza.engine.options.EngineOptions;
import plaza.engine.options.Setting;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.document.Node;

/** Reads a server's settings, whose keys are the server flags and the engine's options. */
public final class ServerConfigs {
    /** Those that are also flags. */
    public static final List<String> KEYS = List.of(
            "world",
            "classpath",
            "entities",
            "tick-rate",
            "radius",
            ServerSpec.TIERS,
            "seed",
            "columns",
            "frame-rate",
            "unit",
            "options");

    private ServerConfigs() {}

    /** An option may stand beside the flags as well as under "options": no name is both. */
    public static List<String> keys() {
        return Stream.concat(KEYS.stream(), optionNames().stream()).toList();
    }

    /** The defaults with a map's values laid over them. Paths in it start from the folder of its file. */
    public static ServerSpec apply(Node config, ServerSpec defaults) {

        ServerSpec spec = defaults;
        for (Map.Entry<String, Node> entry : config.asMap(keys()).entrySet()) {
            spec = apply(entry.getKey(), entry.getValue(), spec);
        }
        return spec;
    }

    private static ServerSpec apply(String key, Node value, ServerSpec spec) {
        return switch (key) {
            case "world" -> value.as(world -> spec.withWorld(locateWorld(world, value.folder())));
            case "classpath" -> spec.withClasspath(classpath(value));
            case "entities" -> value.check(value.asInt(), spec::withEntities);
            case "tick-rate" -> value.check(value.asInt(), spec::withTickRateHz);
            case "radius" -> value.check(value.asDouble(), spec::withRadiusMetres);
            case ServerSpec.TIERS -> spec.withTiers(value.asBoolean());
            case "seed" -> spec.withSeed(value.asLong());
            case "columns" ->
                spec.withTrajectoryFormat(value.check(commaSeparated(value), spec.trajectoryFormat()::withColumns));
            case "frame-rate" ->
                spec.withTrajectoryFormat(value.check(value.asDouble(), spec.trajectoryFormat()::withFrameRateHz));
            case "unit" -> spec.withTrajectoryFormat(value.as(spec.trajectoryFormat()::withUnit));
            case "options" -> applyOptions(value, spec);
            default -> spec.withOptions(value.as(text -> spec.options().with(key, text)));
        };
    }

    private static ServerSpec applyOptions(Node options, ServerSpec defaults) {
        ServerSpec spec = defaults;
        for (Map.Entry<String, Node> option : options.asMap(optionNames()).entrySet()) {
            spec = apply(option.getKey(), option.getValue(), spec);
        }
        return spec;
    }

    private static String commaSeparated(Node list) {
        return list.asList().stream().map(Node::asText).collect(Collectors.joining(","));
    }

    private static List<Path> classpath(Node value) {
        return value.asList().stream()
                .flatMap(entry -> entry.as(text -> Classpaths.parse(text, entry.folder())).stream())
                .toList();
    }

    private static String locateWorld(String world, Path folder) {
        boolean isName = world.isBlank()
                || world.startsWith(UserCode.CLASS_PREFIX)
                || ServerSpec.BUILT_IN_WORLDS.contains(Names.fold(world));
        return isName ? world : folder.resolve(world).toString();
    }

    private static List<String> optionNames() {
        return EngineOptions.all().stream().map(Setting::name).toList();
    }
}
