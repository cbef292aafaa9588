package plaza.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.MAP;
import static plaza.fuzz.Refusals.unlessRefused;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.loadgen.api.Message;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.run.Supervisor;
import plaza.loadgen.run.simulated.Simulation;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.document.Documents;
import plaza.loadgen.spec.endpoint.RequestTemplate;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.steps.Placeholders;
import plaza.loadgen.spec.template.JsonTrees;
import plaza.loadgen.spec.template.PlainValues;
import plaza.loadgen.spec.template.TreeTemplate;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.ClientValues;
import plaza.loadgen.spec.workload.Workload;

class StepsFuzzTest {
    private static final ClientData DATA = new ClientData(List.of("name"), List.of(List.of("Ada")));

    @TempDir
    static Path folder;

    static Stream<byte[]> steps() {
        return utf8("""
                - {send: {command: steer, heading: "${seq}"}, await: {a: [1, {b: "${name:text}"}]}, timeout: 20ms, save: {x: a.0}}
                - wait: 1ms..50ms
                - {every: 100ms, send: {command: steer, heading: "${x}"}, await: {}, metric: reply}
                - {listen: {event: chat}, unless: {from: "${client}"}, since: sent, metric: delay}
                """, """
                - http: {method: PUT, url: "https://a.example/${client}?n=${name}", headers: {A: "$${b}"}, body: [1.5, null]}
                  save: {token: a.b}
                - login: ${token}
                """, "- login: ${name}\n- send: raw");
    }

    static Stream<byte[]> values() {
        return utf8("Ada", "-1.5", "007", "\",\"a\":\"${seq}", "../?a=b&c#", "a\r\nX: 1");
    }

    @MethodSource("steps")
    @FuzzTest
    void stepsAreRunOrRefused(byte[] input) throws IOException {
        Path file = Files.writeString(
                folder.resolve("steps.yaml"),
                "clients: 1\nramp: 0s\nduration: 1s\ncohorts:\n  a:\n    steps:\n"
                        + new String(input, UTF_8).indent(6));
        unlessRefused(() -> {
                    Workload workload = ScenarioFiles.read(file, Scenario.defaults())
                            .workload()
                            .withData(DATA);
                    Placeholders.check(workload);
                    return Simulation.run(
                            ServerSpec.defaults().withEntities(2), workload, Transport.TCP, Supervisor.NONE);
                })
                .flatMap(Report::botFault)
                .ifPresent(fault -> assertThat(fault).startsWith("The steps of client 0 failed: line "));
    }

    @MethodSource("values")
    @FuzzTest
    void aCellStaysOneValueInAMessage(byte[] input) {
        String cell = new String(input, UTF_8);
        TreeTemplate message = TreeTemplate.read(
                Documents.parse("{a: '<${name}>', b: '${name}'}", Path.of("message")), (name, place) -> {});

        Message sent =
                JsonTrees.parse(JsonTrees.write(message.fill(valuesOf(cell)))).orElseThrow();

        assertThat(sent.value()).asInstanceOf(MAP).containsOnlyKeys("a", "b").containsEntry("a", "<" + cell + ">");
        assertThat(PlainValues.text(requireNonNull(sent.at("b").value()))).isEqualTo(cell);
    }

    @MethodSource("values")
    @FuzzTest
    void aCellStaysOneValueInARequestOrIsRefused(byte[] input) {
        String cell = new String(input, UTF_8);
        Target target = Target.parse("ws://host/a/${name}/b?q=${name}").with(RequestHeaders.of("X", "<${name}>"));

        unlessRefused(() -> new RequestTemplate(target).fill(valuesOf(cell))).ifPresent(request -> {
            HttpUrl url = HttpUrl.get("http://host" + request.pathAndQuery());
            assertThat(url.pathSegments()).containsExactly("a", cell, "b");
            assertThat(url.queryParameterNames()).containsExactly("q");
            assertThat(url.queryParameter("q")).isEqualTo(cell);
            assertThat(request.headers().all().get(0).value()).doesNotContain("\r", "\n");
        });
    }

    private static ClientValues valuesOf(String cell) {
        return new ClientValues(0, new ClientData(DATA.columns(), List.of(List.of(cell))), () -> 0);
    }

    private static Stream<byte[]> utf8(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8));
    }
}
