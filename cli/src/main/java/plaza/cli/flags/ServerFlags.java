package plaza.cli.flags;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import plaza.cli.process.EnvironmentDefaults;
import plaza.engine.options.EngineOptions;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.server.Classpaths;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.worlds.trajectory.TrajectoryFormat;

/** The flags of every command that starts a server. */
public final class ServerFlags extends CommandPart {
    private static final String OPTION_VARIABLE = "PLAZA_OPTION";

    @Option(
            names = "--world",
            paramLabel = "NAME|FILE",
            completionCandidates = BuiltInWorlds.class,
            description =
                    "The world to serve: town (the default), crowd, quiet, erratic, a .java file, class:NAME, or a file of trajectories.")
    @Nullable
    public String world;

    @Option(
            names = "--classpath",
            paramLabel = "JARS",
            description = "Jars and folders that hold a world or a bot, or what it uses, separated as for java -cp.")
    @Nullable
    String classpath;

    @Option(names = "--entities", paramLabel = "N", description = "Entities in the world. Default: the world's own.")
    @Nullable
    Integer entities;

    @Option(names = "--tick-rate", paramLabel = "HZ", description = "Ticks a second. Default: the world's own.")
    @Nullable
    Integer tickRateHz;

    @Option(names = "--radius", paramLabel = "METRES", description = "How far a client sees. Default: the world's own.")
    @Nullable
    Double radiusMetres;

    @Option(
            names = "--tiers",
            description =
                    "Send far entities on every second or fourth tick, in a built-in world or a file of trajectories.")
    @Nullable
    Boolean hasTiers;

    @Option(
            names = "--columns",
            paramLabel = "NAME,...",
            description =
                    "A trajectory file's columns in order, such as id,frame,_,x,y. Default: as its header says, or frame,id,x,y.")
    @Nullable
    String columns;

    @Option(
            names = "--frame-rate",
            paramLabel = "HZ",
            description = "A trajectory file's frames in a second. Default: as the file says, or 25.")
    @Nullable
    Double frameRateHz;

    @Option(
            names = "--unit",
            paramLabel = "LENGTH",
            description =
                    "The unit of a trajectory file's positions, such as cm, or 0.04m for pixels. Default: as its header says, or m.")
    @Nullable
    String unit;

    @Option(names = "--seed", paramLabel = "N", description = "The seed of every random choice. Default: 1.")
    @Nullable
    Long seed;

    @Option(
            names = {"-o", "--option"},
            paramLabel = "Name=Value",
            completionCandidates = OptionCandidates.Assigned.class,
            description = "Set an engine option. Repeatable; 'plaza options' lists them.")
    List<String> assignments = new ArrayList<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "Read the server's settings from YAML or JSON. Flags and PLAZA_* variables override it.")
    @Nullable
    public Path config;

    /** The server that these flags describe. Each value comes from its flag, variable, file or default, in that order. */
    public ServerSpec resolve() {
        return resolve(ServerSpec.defaults());
    }

    /** As {@link #resolve()}, over other defaults, such as a scenario's or a capture's. */
    public ServerSpec resolve(ServerSpec defaults) {
        ServerSpec spec = config == null ? defaults : ScenarioFiles.readConfig(config, defaults);
        spec = override(spec, "--world", world, ServerFlags::replaceWorld);
        spec = override(spec, "--columns", columns, inFormat(TrajectoryFormat::withColumns));
        spec = override(spec, "--frame-rate", frameRateHz, inFormat(TrajectoryFormat::withFrameRateHz));
        spec = override(spec, "--unit", unit, inFormat(TrajectoryFormat::withUnit));
        spec = override(spec, "--classpath", classpath, (base, jars) -> base.withClasspath(Classpaths.parse(jars)));
        spec = override(spec, "--entities", entities, ServerSpec::withEntities);
        spec = override(spec, "--tick-rate", tickRateHz, ServerSpec::withTickRateHz);
        spec = override(spec, "--radius", radiusMetres, ServerSpec::withRadiusMetres);
        spec = override(spec, "--tiers", hasTiers, ServerSpec::withTiers);
        spec = override(spec, "--seed", seed, ServerSpec::withSeed);
        return spec.withOptions(resolveOptions(spec.options()).validate());
    }

    /** The server flags typed on the command line. {@code --seed} is not among them, since it also seeds the clients. */
    public List<String> givenFlags() {
        return typedFlagsExcept("--seed");
    }

    /** Options merge one by one, so a {@code -o} flag leaves the variable's other options in force. */
    private EngineOptions resolveOptions(EngineOptions fromFile) {
        EngineOptions options = fromFile;
        String variable = environment().get(OPTION_VARIABLE);
        if (variable != null) {
            try {
                for (String assignment : variable.strip().split(",", -1)) {
                    options = assignment.isBlank() ? options : options.withAssignment(assignment);
                }
            } catch (InputException mistake) {
                throw mistake.at(OPTION_VARIABLE);
            }
        }
        if (isTyped("--option")) {
            for (String assignment : assignments) {
                options = options.withAssignment(assignment);
            }
        }
        return options;
    }

    /** What a config says of its trajectory file does not outlast the file. */
    private static ServerSpec replaceWorld(ServerSpec base, String world) {
        ServerSpec spec = base.withWorld(world);
        return spec.playsTrajectories() ? spec : spec.withTrajectoryFormat(TrajectoryFormat.UNSTATED);
    }

    private static <T> BiFunction<ServerSpec, T, ServerSpec> inFormat(
            BiFunction<TrajectoryFormat, T, TrajectoryFormat> wither) {
        return (spec, value) -> spec.withTrajectoryFormat(wither.apply(spec.trajectoryFormat(), value));
    }

    private <T> ServerSpec override(
            ServerSpec spec, String flag, @Nullable T value, BiFunction<ServerSpec, T, ServerSpec> wither) {
        try {
            return value == null ? spec : wither.apply(spec, value);
        } catch (InputException mistake) {
            throw mistake.at(
                    isTyped(flag)
                            ? flag
                            : EnvironmentDefaults.variableFor(command().findOption(flag)));
        }
    }

    static final class BuiltInWorlds implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return ServerSpec.BUILT_IN_WORLDS.iterator();
        }
    }
}
