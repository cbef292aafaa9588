package plaza.loadgen.experiment.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import plaza.loadgen.experiment.ExperimentReport;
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
    void itStopsAtTheMostThatItMayTry() {
        assertThat(search(clients -> Trial.Limit.NONE).summary(Style.PLAIN)).contains("at least 10,000 clients");
    }

    @Test
    void whenNothingPassesTheOutcomeSaysWhichSideIsToBlame() {
        assertThat(search(clients -> Trial.Limit.SERVER).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(search(clients -> Trial.Limit.GENERATOR).outcome()).isEqualTo(Outcome.INVALID);
    }

    private static ExperimentReport search(IntFunction<Trial.Limit> system) {
        CapacitySearch search = new CapacitySearch(1000, 10_000, 0.1);
        for (OptionalInt next = search.next(); next.isPresent(); next = search.next()) {
            search.add(new Trial(next.getAsInt(), system.apply(next.getAsInt()), ""));
        }
        return search.result();
    }
}
