package plaza.cli.shell;

import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import plaza.cli.flags.ServerUrls;
import plaza.cli.process.EntryPoint;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.support.text.Names;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;
import plaza.loadgen.run.live.ChildServer;
import plaza.loadgen.run.live.SteeredRun;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioCheck;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Cohort;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** What the shell keeps from one line to the next: its scenario, its server and its clients. */
public final class ShellSession implements AutoCloseable {
    static final String EVERYBODY = "all";

    private final String token;
    private final List<String> logins;
    private final RequestHeaders headers;
    private final Trust trust;
    private final PrintWriter err;
    private Scenario scenario = builtInScenario();
    private @Nullable ChildServer ownServer;
    private @Nullable SteeredRun run;

    public ShellSession(String token, List<String> logins, RequestHeaders headers, Trust trust, PrintWriter err) {
        this.token = token;
        this.logins = logins;
        this.headers = headers;
        this.trust = trust;
        this.err = err;
    }

    Scenario scenario() {
        return scenario;
    }

    /** Replaces the scenario. Any clients leave, and the server stays. */
    public void use(Scenario next) {
        // The stages are never run, but a workload checks that it has a login for each of their clients.
        ScenarioCheck.ofClients(
                next.workload()
                        .withStages(Stages.of(1, null, Workload.USUAL_DURATION))
                        .withLogins(logins),
                /* hasToken= */ false);
        SteeredRun old = run;
        if (old != null) {
            run = steer(old.target(), next);
            old.close();
        }
        scenario = next;
    }

    boolean isConnected() {
        return run != null;
    }

    public Target connect(String url) {
        return connect(url, RequestHeaders.NONE);
    }

    /** Takes headers for this server alone, which replace the shell's own of the same name. */
    Target connect(String url, RequestHeaders more) {
        requireNoServer();
        Target target =
                ServerUrls.readOne(url, scenario.with(headers).with(more).headers());
        run = steer(target, scenario);
        return target;
    }

    /** Starts a server in another JVM and connects to it. */
    Target start(ServerSpec spec, Transport transport) {
        requireNoServer();
        Scenario own = scenario.with(headers).withServer(spec).withTransport(transport);
        ScenarioCheck.forOwnServer(own);
        ownServer = ChildServer.start(
                EntryPoint.CLASS_NAME, spec, token, warning -> err.println("warning: " + PlainText.of(warning)));
        Target target = ownServer.target().over(transport);
        try {
            run = steer(target.with(own.headers()), scenario);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
        return target;
    }

    SteeredRun run() {
        if (run == null) {
            throw new InputException("There is no server yet. Use 'add 10', 'start' or 'connect URL' first.");
        }
        return run;
    }

    int clientCount() {
        return run == null ? 0 : run.clients().size();
    }

    /** The ids of the clients that a word names: a cohort, an id or {@code all}. There is at least one. */
    List<Integer> select(String who) {
        SortedMap<Integer, String> clients = run().clients();
        String name = Names.fold(who);
        boolean isId = who.matches("\\d+");
        if (!isId && groups().stream().map(Names::fold).noneMatch(name::equals)) {
            throw Names.unknown("cohort", who, groups());
        }
        List<Integer> ids = clients.entrySet().stream()
                .filter(client -> name.equals(EVERYBODY)
                        || name.equals(Names.fold(client.getValue()))
                        || who.equals(client.getKey().toString()))
                .map(Map.Entry::getKey)
                .toList();
        if (ids.isEmpty()) {
            throw new InputException("There is no client " + (isId ? "" : "in ") + PlainText.quoted(who)
                    + ". 'clients' lists them, and 'add' adds some.");
        }
        return ids;
    }

    Cohort cohort(String name) {
        return scenario.workload().cohorts().stream()
                .filter(cohort -> Names.fold(cohort.name()).equals(Names.fold(name)))
                .findFirst()
                .orElseThrow(
                        () -> Names.unknown("cohort", name, scenario.workload().cohortNames()));
    }

    private List<String> groups() {
        return Stream.concat(Stream.of(EVERYBODY), scenario.workload().cohortNames().stream())
                .toList();
    }

    /** Has the clients leave and stops the shell's own server. Another can follow. */
    @Override
    public void close() {
        try {
            if (run != null) {
                run.close();
            }
        } finally {
            run = null;
            if (ownServer != null) {
                ownServer.close();
                ownServer = null;
            }
        }
    }

    private SteeredRun steer(Target target, Scenario load) {
        ScenarioCheck.forTargets(load, List.of(target));
        return new SteeredRun(target, token, load.workload(), logins, trust);
    }

    private static Scenario builtInScenario() {
        Scenario usual = Scenario.defaults();
        return usual.withWorkload(usual.workload().withBuiltInCohorts());
    }

    private void requireNoServer() {
        if (isConnected()) {
            throw new InputException("The shell has a server already. Use 'stop' first.");
        }
    }
}
