package plaza.loadgen.experiment.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.report.findings.Cause;
import plaza.loadgen.report.findings.Finding;
import plaza.loadgen.report.model.Outcome;
import plaza.loadgen.report.render.terminal.Style;

class CapacitySearchTest {
    @Test
    void itEndsJustBelowTheLimitFromAboveOrBelow() {
        for (int limit : new int[] {1, 37, 999, 1000, 5300}) {
            JsonNode result = search(clients -> clients > limit ? Trial.Limit.SERVER : Trial.Limit.NONE)
                    .json();
            assertThat(result.get("clients").asInt()).isBetween((int) (limit / 1.1), limit);
            assertThat(result.get("confirmed").asBoolean()).isTrue();
            assertThat(result.get("at_least").asBoolean()).isFalse();
        }
    }

    @Test
    void whenTheGeneratorRunsOutTheAnswerIsAtLeast() {
        ExperimentReport report = search(clients -> clients > 2000 ? Trial.Limit.GENERATOR : Trial.Limit.NONE);
        assertThat(report.summary(Style.PLAIN)).contains("at least 2,000 clients");
        assertThat(report.json().get("limited_by").asText()).isEqualTo("generator");
    }

    @Test
    void aCountThatFailsItsSecondRunIsNotTheAnswer() {
        List<Integer> seen = new ArrayList<>();
        ExperimentReport report = search(clients -> {
            boolean fails = clients > 2000 || (clients == 2000 && seen.contains(clients));
            seen.add(clients);
            return fails ? Trial.Limit.SERVER : Trial.Limit.NONE;
        });
        assertThat(report.json().get("clients").asInt()).isBetween(1800, 1999);
    }

    @Test
    void trialsThatFailByChanceSeldomSpoilTheAnswer() {
        Random random = new Random(1);
        int searches = 1000;
        int good = 0;
        for (int i = 0; i < searches; i++) {
            int limit = random.nextInt(100, 9000);
            int answer = finished(clients ->
                            clients > limit || random.nextDouble() < 0.1 ? Trial.Limit.SERVER : Trial.Limit.NONE)
                    .clients();
            assertThat(answer).isLessThanOrEqualTo(limit);
            good += answer * 1.1 >= limit ? 1 : 0;
        }
        assertThat(good).isGreaterThan(searches * 95 / 100);
    }

    @Test
    void theAnswerIsARangeWhoseFailingEndWasRepeated() {
        ExperimentReport report = search(clients -> clients > 2000 ? Trial.Limit.SERVER : Trial.Limit.NONE);

        assertThat(report.json().get("fails_at").asInt()).isEqualTo(2125);
        assertThat(report.json().get("summary").asText())
                .contains(
                        "between 2,000 and 2,125 clients",
                        "hold for 2,000, in 2 of 2 trials",
                        "server ran out in 3 of 3 trials");
    }

    @Test
    void aNumberThatFailsHalfOfItsTrialsDoesNotPass() {
        AtomicInteger atLimit = new AtomicInteger();
        CapacitySearch search =
                finished(clients -> clients > 2000 || (clients == 2000 && atLimit.incrementAndGet() % 2 == 0)
                        ? Trial.Limit.SERVER
                        : Trial.Limit.NONE);

        assertThat(search.clients()).isBetween(1800, 1999);
    }

    @Test
    void itNamesWhatRanOutAndPlotsLatencyAgainstClients() {
        CapacitySearch search = new CapacitySearch(100, 10_000, 1);
        Finding slow = new Finding(Cause.SLOW_TICKS, "The ticks were slow.");
        for (OptionalInt next = search.next(); next.isPresent(); next = search.next()) {
            int clients = next.getAsInt();
            search.add(new Trial(
                    clients,
                    clients > 200 ? Trial.Limit.SERVER : Trial.Limit.NONE,
                    "",
                    Optional.of(slow),
                    Optional.of(new Trial.Latency("rtt.p99", clients / 10.0))));
        }
        ExperimentReport report = search.result();

        assertThat(report.json().get("cause").asText()).isEqualTo("slow_ticks");
        assertThat(report.json().get("summary").asText()).endsWith("The ticks were slow.");
        assertThat(report.summary(Style.PLAIN))
                .contains("rtt.p99 by clients", "10 ms |o\n")
                .containsPattern("40 ms \\| +x");
    }

    @Test
    void itStopsAtTheMostThatItMayTry() {
        assertThat(search(clients -> Trial.Limit.NONE).summary(Style.PLAIN)).contains("at least 10,000 clients");
    }

    @Test
    void whenNothingPassesTheOutcomeSaysWhichSideIsToBlame() {
        assertThat(search(clients -> Trial.Limit.SERVER).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(search(clients -> Trial.Limit.GENERATOR).outcome()).isEqualTo(Outcome.INVALID);
    }

    private static ExperimentReport search(IntFunction<Trial.Limit> system) {
        return finished(system).result();
    }

    private static CapacitySearch finished(IntFunction<Trial.Limit> system) {
        CapacitySearch search = new CapacitySearch(1000, 10_000, 0.1);
        for (OptionalInt next = search.next(); next.isPresent(); next = search.next()) {
            search.add(new Trial(next.getAsInt(), system.apply(next.getAsInt()), ""));
        }
        return search;
    }
}
