package plaza.loadgen.client;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import plaza.engine.catalog.Schema;
import plaza.engine.client.ClientSettings;
import plaza.engine.client.ClockOffset;
import plaza.engine.internal.wire.Datagrams;
import plaza.engine.rules.SetDigest;
import plaza.engine.text.InputException;
import plaza.loadgen.client.behaviour.Behaviour;
import plaza.loadgen.client.behaviour.ClientControls;
import plaza.loadgen.client.behaviour.CommandSender;
import plaza.loadgen.client.behaviour.RandomCommands;
import plaza.loadgen.client.behaviour.ReplayScript;
import plaza.loadgen.client.bot.BotBehaviour;
import plaza.loadgen.client.bot.BotContext;
import plaza.loadgen.client.bot.Bots;
import plaza.loadgen.client.bot.CallProbe;
import plaza.loadgen.client.link.ClientLink;
import plaza.loadgen.client.link.Dialer;
import plaza.loadgen.client.meter.ClientFigures;
import plaza.loadgen.client.meter.CohortRecorder;
import plaza.loadgen.client.protocol.Protocol;
import plaza.loadgen.client.protocol.colyseus.ColyseusProtocol;
import plaza.loadgen.client.protocol.colyseus.state.SchemaCache;
import plaza.loadgen.client.protocol.json.JsonProtocol;
import plaza.loadgen.client.protocol.plaza.PlazaProtocol;
import plaza.loadgen.client.protocol.socketio.SocketIoProtocol;
import plaza.loadgen.client.protocol.websocket.MessageBuffers;
import plaza.loadgen.client.protocol.websocket.ProtocolContext;
import plaza.loadgen.client.protocol.websocket.WatchedProtocol;
import plaza.loadgen.client.protocol.websocket.WebSocketClient;
import plaza.loadgen.client.recording.ClientProfile;
import plaza.loadgen.client.recording.ClientRecorder;
import plaza.loadgen.spec.endpoint.RequestTemplate;
import plaza.loadgen.spec.steps.LoginSteps;
import plaza.loadgen.spec.template.JsonTrees;
import plaza.loadgen.spec.workload.BotSpec;
import plaza.loadgen.spec.workload.ClientValues;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.CommandPlan;
import plaza.loadgen.spec.workload.FaultSchedule;
import plaza.loadgen.spec.workload.Impairment;
import plaza.loadgen.spec.workload.ProtocolSpec;
import plaza.loadgen.spec.workload.Workload;

/** Puts the clients of one group together, and so chooses each one's protocol and behaviour. */
final class ClientFactory {
    private final Workload workload;
    private final Dialer dialer;
    private final RequestTemplate upgrade;
    private final String token;
    private final ClientHooks hooks;
    private final Bots bots;
    private final CallProbe probe;
    private final ClockOffset serverClock = new ClockOffset();
    private final Datagrams scratch = new Datagrams();
    private final MessageBuffers buffers = new MessageBuffers();
    private final SchemaCache roomSchemas = new SchemaCache();
    private final Map<String, List<CommandPlan.Bound>> commandsByCohort = new HashMap<>();
    private @Nullable Schema commandsSchema;
    private @Nullable InputException commandsError;

    ClientFactory(Workload workload, Dialer dialer, String token, ClientHooks hooks, Bots bots) {
        this.bots = bots;
        probe = bots.newProbe();
        this.workload = workload;
        this.dialer = dialer;
        upgrade = dialer.request();
        this.token = token;
        this.hooks = hooks;
        if (!workload.protocol().isPlaza()) {
            JsonTrees.warmUp();
        }
        if (workload.protocol().kind() == ProtocolSpec.Kind.COLYSEUS) {
            ColyseusProtocol.warmUp();
        }
    }

    /** What a client is like, as its cohort or its script has it. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Traits(
            Impairment link,
            boolean isPatient,
            int wire,
            long[] presenceNanos,
            @Nullable BotSpec bot) {}

    SyntheticClient create(ClientGroup group, int id, Cohort cohort, CohortRecorder figures, long[] presenceNanos) {
        SplittableRandom random = new SplittableRandom(SetDigest.mix(SetDigest.mix(workload.seed()) + id));
        ReplayScript script = hooks.script(id);
        Traits traits = script == null ? traitsOf(cohort, presenceNanos) : traitsOf(script);
        ClientRecorder recorder = hooks.recorder(id);
        ClientLink link = new ClientLink(id, dialer, traits.link(), random.split(), scratch);
        ClientProfile profile = new ClientProfile(
                cohort.name(),
                recorder.numberOf(serverClock),
                random.nextLong(),
                link.isReliable(),
                traits.isPatient(),
                traits.link());
        recorder.introduce(profile);

        ClientValues values = bots.valuesOf(id);
        ClientFigures ownFigures = new ClientFigures(figures, recorder.messages());
        Protocol protocol = workload.protocol().isPlaza()
                ? new PlazaProtocol(
                        id,
                        figures,
                        profile,
                        settings(id, traits.wire()),
                        serverClock,
                        link,
                        recorder,
                        (client, meter) -> hooks.follow(id, client, meter))
                : webSocketClient(id, ownFigures, profile, link, values);
        ClientControls controls = new ClientControls(protocol, link, recorder);

        Behaviour behaviour = commandsOf(controls, cohort, script, random);
        if (traits.bot() != null) {
            behaviour = new BotBehaviour(
                    traits.bot(),
                    new BotContext(bots, probe, id, ownFigures, protocol, random.split(), values),
                    link,
                    behaviour);
        }
        if (script != null) {
            link.setRequest(upgrade.fill(values));
        }
        JoinSequence join = new JoinSequence(controls, ownFigures, upgrade, LoginSteps.of(cohort), values);
        ClientSchedule schedule =
                new ClientSchedule(controls, join, traits.presenceNanos(), cohort.faults(), behaviour, random);
        return new SyntheticClient(group, id, cohort.name(), controls, schedule);
    }

    /** Frees what is kept between the connections of a client that has left for good. */
    void forget(int id) {
        dialer.forget(id);
    }

    List<ClockOffset.Sighting> serversHeard() {
        return serverClock.servers();
    }

    /** Throws if a server's schema has shown a mistake in the workload's commands. */
    void requireCommandsValid() {
        if (commandsError != null) {
            throw commandsError;
        }
    }

    private Traits traitsOf(Cohort cohort, long[] presenceNanos) {
        return new Traits(
                workload.link().followedBy(cohort.link()),
                cohort.has(FaultSchedule.Kind.WEDGE),
                workload.protocol().wire(),
                presenceNanos.clone(),
                cohort.bot());
    }

    /** A script has its own joins and leaves, and what its bot did. */
    private static Traits traitsOf(ReplayScript script) {
        return new Traits(script.profile().link(), script.profile().isPatient(), script.wire(), new long[0], null);
    }

    /** Only plaza's own protocol has commands. */
    private Behaviour commandsOf(
            ClientControls controls, Cohort cohort, @Nullable ReplayScript script, SplittableRandom random) {
        if (!(controls.protocol() instanceof PlazaProtocol plaza)) {
            return Behaviour.NONE;
        }
        CommandSender sender = new CommandSender(plaza, controls.link());
        return script == null
                ? new RandomCommands(sender, schema -> boundCommands(cohort, schema), random)
                : script.play(controls, sender, this::checkScripts);
    }

    private Protocol webSocketClient(
            int id, ClientFigures figures, ClientProfile profile, ClientLink link, ClientValues values) {
        ProtocolSpec spec = workload.protocol();
        String login = workload.logins().isEmpty() ? token : workload.loginOf(id);
        ProtocolContext context = new ProtocolContext(id, spec, login, workload.data(), values, bots, probe, buffers);
        return new WebSocketClient(context, figures, profile, link, connection -> switch (spec.kind()) {
            case JSON -> new JsonProtocol();
            case SOCKETIO -> new SocketIoProtocol(connection);
            case COLYSEUS -> new ColyseusProtocol(connection, roomSchemas);
            case CUSTOM -> new WatchedProtocol(context);
            case PLAZA -> throw new IllegalStateException("plaza's own protocol has a client of its own.");
        });
    }

    private ClientSettings settings(int id, int wire) {
        return hooks.settings(
                id,
                ClientSettings.defaults()
                        .withName(Integer.toString(id))
                        .withToken(token)
                        .withLogin(workload.loginOf(id))
                        .withWire(wire));
    }

    /** For a server that showed no catalog before the run. */
    private void checkScripts(Schema schema) {
        try {
            hooks.check(schema);
        } catch (InputException e) {
            commandsError = e;
        }
    }

    private List<CommandPlan.Bound> boundCommands(Cohort cohort, Schema schema) {
        if (!schema.equals(commandsSchema)) {
            commandsSchema = schema;
            commandsByCohort.clear();
        }
        try {
            return commandsByCohort.computeIfAbsent(cohort.name(), name -> workload.commandsOf(cohort, schema));
        } catch (InputException e) {
            commandsError = e;
            return List.of();
        }
    }
}
