package plaza.loadgen.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import plaza.engine.internal.stats.Stat;
import plaza.engine.text.InputException;
import plaza.loadgen.report.json.ReportReader;
import plaza.loadgen.report.json.ReportWriter;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Reports;
import plaza.loadgen.report.model.ServerStats;

class ServerFiguresTest {
    @Test
    void whatALaterServerAddsIsSavedAsItCameAndItsCountersAreForTheRun() throws IOException {
        String later = """
                {"ticks": %1$s, "json": 1, "target": [], "region": {"name": "eu", "load": 0.5, "peer": null},
                 "counters": {"warps": %1$s, "by_kind": {"a": 1}}, "pools": {"text": {"refusals": %1$s, "kind": "ring"}}}""";
        ServerStats first = read(later.formatted(10));
        ServerStats last = read(later.formatted(35));
        Report report = Report.builder(Reports.run())
                .server(ServerFigures.over(first, first, last, last))
                .build();

        ServerStats saved =
                ReportReader.parse(ReportWriter.write(report)).servers().get(0);

        List<String> keys = List.of("ticks", "json", "region", "counters", "pools");
        assertThat(saved.json().retain(keys))
                .isEqualTo(read(later.formatted(25)).json().retain(keys));
        assertThat(saved.target()).isEqualTo("ws://a/");
        assertThat(saved.ticks()).hasValue(25);
    }

    @Test
    void aFigureThatIsMissingOrNoNumberIsAbsentAndNeverZero() throws IOException {
        ServerStats sparse = read("""
                {"overruns": null, "sessions": "many", "cpu_seconds": 1e999, "counters": {"frames_sent": 0}, "closes": null}""");

        ServerStats figures = ServerFigures.over(sparse, sparse, sparse, sparse);

        assertThat(figures.count(Stat.FRAMES_SENT)).hasValue(0);
        assertThat(List.of(
                        figures.ticks(),
                        figures.overruns(),
                        figures.sessions(),
                        figures.cpuSeconds(),
                        figures.cpuCores(),
                        figures.count(Stat.COMMANDS_SKIPPED),
                        figures.pool("frame").refusals()))
                .allMatch(OptionalDouble::isEmpty);
        assertThat(sparse.tickTime().samples()).isEmpty();
    }

    @Test
    void aPartOfAnotherShapeIsNamed() {
        assertThatThrownBy(() -> read("{\"pools\": [1]}"))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("pools");
    }

    private static ServerStats read(String json) throws IOException {
        return ServerStats.of("ws://a/", new ObjectMapper().readValue(json, ObjectNode.class));
    }
}
