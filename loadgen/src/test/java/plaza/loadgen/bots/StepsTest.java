package plaza.loadgen.bots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.client.ClientHooks;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Unit;
import plaza.loadgen.report.threshold.Threshold;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Workload;

class StepsTest {
    @TempDir
    Path folder;

    private final EchoWorld world = new EchoWorld();

    @Test
    void anAwaitHoldsUpTheNextStepAndWhatItSavesFillsThatIn() {
        Report report = run(1, 3, """
                - send: {command: ping, id: 7, text: "${name}"}
                  await: {event: pong}
                  save: {ticket: id, echo: text}
                  metric: first
                - wait: 1s
                - send: {command: ping, id: "${ticket}", text: "${echo}/${client}/${seq}"}
                - wait: 1m
                - send: {command: ping, id: 0, text: too late}
                """);

        assertThat(world.pings).containsExactly("7 Zoë", "7 Zoë/0/1");
        assertThat(histogram(report, "first").count()).isOne();
        assertThat(histogram(report, "first").max()).isBetween(100.0, 200.0);
    }

    @Test
    void aLinksLatencyIsInAMetricTwice() {
        String steps = """
                - {every: 70ms, send: {command: ping, id: "${seq}", text: ""}, await: {id: "${seq}"}, metric: reply}
                """;

        double near = histogram(run(10, 5, steps), "reply").percentile(50);
        double far =
                histogram(run(10, 5, steps + "link: {latency: 50ms}"), "reply").percentile(50);

        assertThat(far - near).isCloseTo(100, within(2.0));
    }

    @Test
    void everyKeepsItsScheduleWhenNoAnswerComesAndNoAwaitVanishes() {
        Report report = run(1, 10, """
                - {every: 100ms, send: {command: ping, id: -1, text: ""}, await: {event: pong}, timeout: 2s, metric: reply}
                """);

        assertThat(world.pings).hasSizeBetween(105, 110);
        assertThat(histogram(report, "reply").open()).isEqualTo(report.total().count(Counter.COMMANDS));
        assertThat(count(report, "timeouts"))
                .isEqualTo(histogram(report, "reply").open() - 20);
    }

    @Test
    void aLostAnswerIsOneTimeoutAndTakesNoOtherAwaitsAnswer() {
        world.answers = id -> id % 10 != 0;

        Report report = run(1, 10, """
                - every: 100ms
                  send: {command: ping, id: "${seq}", text: ""}
                  await: {event: pong, id: "${seq}"}
                  timeout: 500ms
                  metric: reply
                """);

        assertThat(count(report, "timeouts")).isEqualTo(10);
        assertThat(histogram(report, "reply").percentile(85)).isLessThan(200);
    }

    @Test
    void oneMessageAnswersOnlyTheOldestAwaitThatItMatches() {
        Report report = run(1, 5, """
                - {every: 1s, send: {command: ping, id: -1, text: ""}, await: {event: pong}, metric: older}
                - wait: 2s
                - {send: {command: ping, id: 2, text: ""}, await: {id: 2}, metric: newer}
                """);

        assertThat(histogram(report, "older").count()
                        - histogram(report, "older").open())
                .isOne();
        assertThat(histogram(report, "newer").open()).isOne();
    }

    @Test
    void afterATimeoutTheStepsGoOnAndOneThatLacksAValueIsSkippedAndNamed() {
        Report report = run(1, 3, """
                - {await: {event: pong}, timeout: 1s, save: {ticket: id}}
                - send: {command: ping, id: "${ticket}", text: skipped}
                - send: {command: ping, id: 2, text: sent}
                """);

        assertThat(world.pings).containsExactly("2 sent");
        assertThat(count(report, "timeouts")).isOne();
        assertThat(histogram(report, "await_time").open()).isOne();
        assertThat(count(report, "steps_skipped")).isOne();
        assertThat(report.warnings())
                .anyMatch(warning -> warning.contains("line 9 was skipped") && warning.contains("'ticket'"));
    }

    @Test
    void aReconnectStartsTheStepsAgainAndDoublesNoSchedule() {
        Report report = run(1, 20, """
                - {send: {command: ping, id: 0, text: hello}, await: {text: hello}}
                - {every: 500ms, send: {command: ping, id: "${seq}", text: move}}
                churn: {every: 5s}
                """);

        long reconnects = report.total().count(Counter.RECONNECTS);
        assertThat(reconnects).isGreaterThan(1);
        assertThat(world.pings).filteredOn("0 hello"::equals).hasSize((int) reconnects + 1);
        assertThat(world.pings)
                .filteredOn(ping -> ping.endsWith("move"))
                .doesNotHaveDuplicates()
                .hasSizeBetween(30, 42);
    }

    @Test
    void aBroadcastIsTimedAtEachOfTheOthersFromItsStamp() {
        world.answersAll = true;

        Report report = run(3, 5, """
                - {listen: {event: pong}, unless: {text: "from ${client}"}, since: id, metric: spread}
                - wait: 2s
                - send: {command: ping, id: "${now}", text: "from ${client}"}
                link: {latency: 200ms}
                """);

        assertThat(histogram(report, "spread").count()).isEqualTo(6);
        assertThat(histogram(report, "spread").percentile(50)).isBetween(500.0, 560.0);
    }

    @Test
    void aStampFromTheFutureIsCountedAndNotTimed() {
        Report report = run(1, 2, """
                - {listen: {event: pong}, since: id, metric: spread}
                - send: {command: ping, id: 999999999999, text: ""}
                """);

        assertThat(count(report, "bad_stamps")).isOne();
        assertThat(Threshold.parse("spread.p99<1s").judge(report).passed()).isFalse();
    }

    @Test
    void aListenerCanAnswerEachMessageWithWhatItSaved() {
        run(1, 2, """
                - {listen: {text: call}, save: {id: id}, send: {command: ping, id: "${id}", text: response}}
                - send: {command: ping, id: 4, text: call}
                - send: {command: ping, id: 5, text: call}
                """);

        assertThat(world.pings).containsExactly("4 call", "5 call", "4 response", "5 response");
    }

    @Test
    void aLoginStepGivesTheWorldEachClientsOwn() {
        run(2, 1, "- login: '${name}:${client}'");

        assertThat(world.logins).containsExactly("Zoë:0", "Zoë:1");
    }

    @Test
    void aSimulationRefusesAnHttpStep() {
        assertThatThrownBy(() -> run(1, 1, "- http: {url: /login}")).hasMessageContaining("no network");
    }

    @Test
    void aMessageThatTheProtocolCannotCarryEndsTheRunAndNamesItsLine() {
        Report report = run(1, 2, "- send: {command: pnig}");

        assertThat(report.botFault().orElseThrow())
                .contains("The steps of client 0 failed: line 8", "Did you mean 'ping'?");
    }

    /** Any keys of the cohort may follow its steps, which start on line 8. */
    private Report run(int clients, int seconds, String steps) {
        try {
            Files.writeString(folder.resolve("players.csv"), "name\nZoë\n");
            Path file =
                    Files.writeString(folder.resolve("steps.yaml"), """
                    clients: %s
                    ramp: 1s
                    duration: %ss
                    data: players.csv
                    cohorts:
                      players:
                        steps:
                    """.formatted(clients, seconds) + steps.indent(4));
            Workload workload = ScenarioFiles.read(file, Scenario.defaults()).workload();
            return Simulation.run(
                    world, ServerSpec.defaults(), workload, Transport.WS, ClientHooks.NONE, Supervisor.NONE);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static Distribution histogram(Report report, String name) {
        return report.total().histogram(Metric.named(name, Unit.MILLISECONDS));
    }

    private static long count(Report report, String counter) {
        return report.total().count(Counter.named(counter));
    }
}
