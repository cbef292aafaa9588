package plaza.loadgen.capture.replay;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import plaza.engine.internal.capture.CaptureMetadata;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.capture.RecordedRun;
import plaza.loadgen.capture.RunMetadata;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.code.UserCode;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;

/** Runs a capture's world, seed and inputs through today's engine, on the simulator. */
public final class EngineReplay {
    /** Stands for a world that the user has to name. No file or class can be called this. */
    private static final String UNNAMED = "class:";

    /** Likewise for a seed. */
    private static final long UNKNOWN_SEED = Long.MIN_VALUE;

    private final ReplayScripts scripts;
    private final RecordedRun recorded;
    private final Workload workload;

    /** Throws {@link InputException} if the capture lacks some of the inputs. */
    public EngineReplay(ReplayScripts scripts) {
        this.scripts = scripts;
        recorded = RecordedRun.of(scripts.capture);
        if (!scripts.capture.isWhole()) {
            throw new InputException(
                    scripts.capture.incompleteness().orElseThrow() + " --engine needs all of a run's inputs.");
        }
        workload = scripts.workload();
        boolean lacksClients = !scripts.capture.isFromServer()
                && workload.stages().clients() != recorded.workload().stages().clients();
        if (recorded.metadata().containsKey(CaptureMetadata.SAMPLE) || lacksClients) {
            throw new InputException(
                    scripts.capture.name() + " holds only a sample or a shard of the clients, and --engine needs"
                            + " the inputs of them all. Record all of them, or replay it with --to.");
        }
    }

    public Workload workload() {
        return workload;
    }

    /** The recorded server with the user's changes. A capture alone can never cause a class to be loaded. */
    public ServerSpec server(UnaryOperator<ServerSpec> changes) {
        String world = recorded.world();
        ServerSpec original = recorded.server().withWorld(recorded.isWorldAvailable() ? world : UNNAMED);
        ServerSpec server = changes.apply(world.isEmpty() ? original.withSeed(UNKNOWN_SEED) : original);
        if (!server.world().equals(UNNAMED) && !(world.isEmpty() && server.seed() == UNKNOWN_SEED)) {
            workload.protocol().checkTiers(server);
            return server;
        }
        String why;
        if (world.isEmpty()) {
            why =
                    " was recorded against a server that was running already, so its world and seed are unknown. Give --world and --seed.";
        } else if (UserCode.isNamedBy(world)) {
            why = " was recorded in the world " + PlainText.of(world)
                    + ", and a class is loaded only when you name it. Give --world"
                    + (world.startsWith(UserCode.CLASS_PREFIX) ? " and --classpath." : ".");
        } else {
            why = " was recorded in the world of the file " + PlainText.of(world)
                    + ", which is missing or has changed. Give --world.";
        }
        throw new InputException(scripts.capture.name() + why);
    }

    /** Why the replay may differ from the recorded run though the engine is the same. */
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        recorded.unknownOptions()
                .forEach(name -> warnings.add(
                        "This release has no option " + PlainText.quoted(name) + ", so the replay goes without it."));
        warnings.addAll(scripts.warnings());
        return warnings;
    }

    /** The header of a capture of this replay. */
    public Map<String, String> headerFor(ServerSpec server) {
        Map<String, String> header = RunMetadata.of(workload, load());
        header.put(RunMetadata.TRANSPORT, Names.of(transport()));
        header.putAll(RunMetadata.of(server));
        return header;
    }

    /** The hooks are the scripts, or a recorder that wraps them. */
    public Report run(ServerSpec server, ClientHooks hooks, Supervisor supervisor) {
        return Simulation.replay(server, workload, load(), recorded.plan(), transport(), hooks, supervisor);
    }

    private Map<String, String> load() {
        Map<String, String> load = recorded.loadDescription();
        // The replay's own server says whether it has tiers.
        load.remove(ServerSpec.TIERS);
        return load.isEmpty() ? workload.description() : load;
    }

    private Transport transport() {
        String name = recorded.metadata().get(RunMetadata.TRANSPORT);
        if (name != null) {
            return Names.parseEnum("transport", name, Transport.class);
        }
        return scripts.script(0).profile().isReliable() ? Transport.WS : Transport.UDP;
    }
}
