package plaza.loadgen.run.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.endpoint.Target;
import plaza.loadgen.report.model.Clients;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.report.model.Shard;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.run.kubernetes.Kubectl.Answer;
import plaza.loadgen.spec.workload.ShardId;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** What a real cluster does too rarely or too slowly to check there. No kubectl is run, and time is moved by hand. */
class ClusterRunTest implements ClusterRun.Clock {
    private static final Instant START = Instant.parse("2030-01-31T09:00:00Z");
    private static final Duration LENGTH = Duration.ofSeconds(20);
    private static final Workload WORKLOAD = Workload.defaults().withStages(Stages.of(10, null, LENGTH));
    private static final JobPlan PLAN = new JobPlan(
            "plaza-1",
            WORKLOAD,
            List.of(Target.parse("ws://plaza:7700/")),
            START,
            new JobPlan.Workers(2, "plaza:1", 1000, 1 << 30, PodTemplate.NONE),
            List.of(),
            Map.of("scenario", "clients: 10"),
            Map.of("token-file", "hunter2"));
    private static final String CONFIG = """
            {"contexts": [{"name": "test", "context": {"namespace": "load"}}]}""";
    private static final Answer NO_ANSWER = new Answer(false, "", "connection refused");

    private final List<String> calls = new ArrayList<>();
    private Instant now = START.minusSeconds(10);
    private Supplier<Answer> listing = () -> pods(pod("a", 0, "terminated"), pod("b", 1, "terminated"));
    private String secondLog = logOf(1);
    private final List<String> shown = new ArrayList<>();
    private String latestLines = "";
    private boolean refusesSecrets;
    private boolean isInterrupted;

    @Override
    public Instant now() {
        return now;
    }

    @Override
    public void pause(Duration length) {
        now = now.plus(length);
    }

    @Override
    public boolean isInterrupted() {
        return isInterrupted;
    }

    @Test
    void aWorkerThatEndsWhileOthersAreBeingReadIsNotGivenUp() {
        Supplier<Answer> ended = listing;
        listing = () -> {
            listing = ended;
            now = PLAN.deadline();
            return pods(pod("a", 0, "terminated"), pod("b", 1, "running"));
        };

        assertThat(run().invalidReasons()).isEmpty();
    }

    @Test
    void anInterruptedRunSpendsNoTimeOnStoppingWorkersThatItCannotReach() {
        listing = () -> {
            listing = () -> NO_ANSWER;
            isInterrupted = true;
            return pods(pod("a", 0, "running"), pod("b", 1, "running"));
        };

        assertThat(run().partial()).isTrue();
        assertThat(calls)
                .noneMatch(call -> call.startsWith("patch"))
                .last()
                .asString()
                .startsWith("delete job");
    }

    @Test
    void aWorkerThatAbortsHasTheOthersStoppedAndLeavesTheRunValid() {
        secondLog = logOf(1, report -> report.abortedBy("rebuilds==0"));
        listing = () -> pods(
                pod("a", 0, calls.stream().anyMatch(call -> call.startsWith("patch")) ? "terminated" : "running"),
                pod("b", 1, "terminated"));

        Report report = run();

        assertThat(report.abortedBy()).hasValue("rebuilds==0");
        assertThat(report.invalidReasons()).isEmpty();
    }

    @Test
    void reportsThatDoNotFitTogetherStillGiveAReport() {
        secondLog = logOf(0);

        assertThat(run().invalidReasons()).first().asString().contains("cannot be merged");
    }

    @Test
    void theWorkersReportsAreMergedAndTheJobIsRemovedFromWhereItWasMade() {
        Report report = run();

        assertThat(report.invalidReasons()).isEmpty();
        assertThat(report.total().count(Clients.JOINED)).isEqualTo(10);
        assertThat(calls)
                .last()
                .asString()
                .startsWith("delete job plaza-1")
                .endsWith("--context=test --namespace=load");
        assertThat(calls).noneMatch(call -> call.contains("hunter2"));
    }

    @Test
    void aWorkerThatHangsIsGivenUpAtTheDeadline() {
        listing = () -> pods(pod("a", 0, "terminated"), pod("b", 1, "running"));

        assertThat(run().invalidReasons())
                .containsExactly(
                        "Shard 1/2 is missing: 10 clients planned, 5 delivered.",
                        "Worker 1/2 (pod b) had not reported by the deadline.");
        assertThat(now).isBetween(PLAN.deadline(), PLAN.deadline().plusSeconds(2));
    }

    @Test
    void workersThatAreSubmittedAfterTheStartAreStillWaitedFor() {
        now = START.plusSeconds(10);
        Supplier<Answer> ended = listing;
        listing = () -> now.isBefore(START.plusSeconds(14)) ? pods() : ended.get();

        assertThat(run().invalidReasons()).isEmpty();
    }

    @Test
    void aClusterThatIsSilentForAWhileLosesNoWorker() {
        Supplier<Answer> ended = listing;
        listing = () -> now.isBefore(START.plus(LENGTH)) ? NO_ANSWER : ended.get();

        assertThat(run().invalidReasons()).isEmpty();
    }

    @Test
    void aClusterThatStaysSilentIsBlamed() {
        listing = () -> now.isBefore(START) ? pods(pod("a", 0, "running"), pod("b", 1, "running")) : NO_ANSWER;

        Report report = run();

        assertThat(report.invalidReasons()).last().asString().contains("stopped answering: connection refused");
        assertThat(report.total().count(Clients.REQUESTED)).isEqualTo(10);
    }

    @Test
    void aReportThatRotationHasCutIsNotMerged() {
        secondLog = "report " + secondLog.substring(47);

        assertThat(run().invalidReasons()).last().asString().contains("Worker 1/2", "containerLogMaxSize");
    }

    @Test
    void aFullHeapIsCalledWhatItIs() {
        secondLog = "Terminating due to java.lang.OutOfMemoryError: Java heap space";

        assertThat(run().invalidReasons()).last().asString().contains("Worker 1/2", "Raise --worker-memory");
    }

    @Test
    void aSecondPodForAShardMakesTheRunInvalid() {
        listing = () -> pods(pod("a", 0, "terminated"), pod("b", 1, "terminated"), pod("c", 1, "running"));

        assertThat(run().invalidReasons()).singleElement().asString().contains("(pod b) was given a second pod");
    }

    @Test
    void aJobWhoseSecretIsRefusedIsRemoved() {
        refusesSecrets = true;

        assertThatThrownBy(this::run).hasMessageContaining("Secret was refused").hasMessageContaining("exceeded quota");
        assertThat(calls).last().asString().startsWith("delete job plaza-1");
    }

    @Test
    void aWarningThatWorkersRepeatIsShownOnceWhileTheyRun() {
        Supplier<Answer> ended = listing;
        listing = () -> now.isBefore(START) ? pods(pod("a", 0, "running"), pod("b", 1, "running")) : ended.get();
        latestLines = "warning: Too many sessions.\nwarning: Too many sessions.\n";

        run();

        assertThat(shown).filteredOn(line -> line.startsWith("warning")).containsExactly("warning: Too many sessions.");
    }

    @Test
    void aWarningThatNoPollSawWaitsForTheReport() {
        secondLog = logOf(1, "The run started late.");

        assertThat(run().warnings()).singleElement().asString().contains("1/2", "The run started late.");
        assertThat(shown).noneMatch(line -> line.contains("started late"));
    }

    @Test
    void anInterruptedRunGivesUpOnSlowLogsInTimeToRemoveItsJob() {
        Supplier<Answer> ended = listing;
        listing = () -> {
            isInterrupted = true;
            listing = () -> {
                now = now.plusSeconds(31);
                return ended.get();
            };
            return pods(pod("a", 0, "running"), pod("b", 1, "running"));
        };

        assertThat(run().partial()).isTrue();
        assertThat(calls)
                .noneMatch(call -> call.startsWith("logs a"))
                .last()
                .asString()
                .startsWith("delete job");
    }

    @Test
    void aMissingKubectlIsExplained() {
        assertThatThrownBy(() -> new KubectlProgram("target/no-such-kubectl").run(List.of(), ""))
                .hasMessageContaining("Install it");
    }

    private Report run() {
        return ClusterRun.run(PLAN, ClusterClient.find(this::answer, null, null, false), this, shown::add);
    }

    private Answer answer(List<String> arguments, String input) {
        calls.add(String.join(" ", arguments));
        if (refusesSecrets && input.contains("stringData")) {
            return new Answer(false, "", "exceeded quota");
        }
        return switch (arguments.get(0) + " " + arguments.get(1)) {
            case "config view" -> new Answer(true, CONFIG, "");
            case "get pods" -> listing.get();
            case "logs --selector=app.kubernetes.io/instance=plaza-1" -> new Answer(true, latestLines, "");
            case "logs a" -> new Answer(true, logOf(0), "");
            case "logs b" -> new Answer(true, secondLog, "");
            default -> new Answer(true, "", "");
        };
    }

    private static Answer pods(String... pods) {
        return new Answer(true, "{\"items\": [" + String.join(",", pods) + "]}", "");
    }

    private static String pod(String name, int shard, String state) {
        return """
                {"metadata": {"name": "%s", "annotations": {"batch.kubernetes.io/job-completion-index": "%s"}},
                 "status": {"containerStatuses": [{"name": "worker", "state": {"%s": {}}}]}}""".formatted(name, shard, state);
    }

    private static String logOf(int shard, String... warnings) {
        return logOf(shard, report -> report, warnings);
    }

    private static String logOf(int shard, UnaryOperator<Report.Builder> ending, String... warnings) {
        Run run = new Run(
                "1",
                WORKLOAD.seed(),
                "ws://plaza:7700/",
                Run.Mode.LIVE,
                START,
                new Schedule(Duration.ZERO, Duration.ZERO, LENGTH, LENGTH),
                WORKLOAD.description(),
                Map.of(),
                Machine.current(),
                new Shard(new ShardId(shard, 2), 10, true, Duration.ZERO));
        Tally clients = new Tally();
        clients.add(Clients.REQUESTED, 5);
        clients.add(Clients.JOINED, 5);
        StringWriter log = new StringWriter();
        WorkerLog worker = new WorkerLog(new PrintWriter(log), shard, () -> false);
        Report.Builder report = Report.builder(run).cohort("healthy", clients);
        for (String warning : warnings) {
            worker.onWarning(warning);
            report.warning(warning);
        }
        worker.finish(ending.apply(report).build());
        return log.toString();
    }
}
