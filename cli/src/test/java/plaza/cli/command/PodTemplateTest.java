package plaza.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.cli.Invocation;

class PodTemplateTest {
    private static final String DRY_RUN = "loadgen ws://plaza:7700 --kubernetes --dry-run --image plaza:1";

    @TempDir
    Path folder;

    @Test
    void workersUseG1AvoidTheExampleServersNodeAndAskNotToBeEvicted() throws IOException {
        JsonNode pod = podOf(Invocation.of(DRY_RUN.split(" ", -1)));
        JsonNode server = new YAMLMapper().readTree(Files.readString(Path.of("../examples/kubernetes/serve.yaml")));

        assertThat(pod.at("/spec/containers/0/env").findValuesAsText("value"))
                .anyMatch(flags -> flags.contains("-XX:+UseG1GC"));
        assertThat(pod.at("/spec/affinity/podAntiAffinity").findValue("matchLabels"))
                .isEqualTo(server.at("/spec/template/metadata/labels"));
        assertThat(pod.at("/metadata/annotations").toString())
                .contains("safe-to-evict\":\"false\"", "do-not-disrupt\":\"true\"");
    }

    @Test
    void theExampleAddsToThePodAndKeepsTheRest() throws IOException {
        JsonNode pod = podOf(dryRun(Files.readString(Path.of("../examples/kubernetes/pod-template.yaml"))));

        assertThat(pod.at("/metadata/annotations")).hasSize(3);
        assertThat(pod.at("/spec/nodeSelector/pool").asText()).isEqualTo("load");
        assertThat(pod.at("/spec/tolerations/0/effect").asText()).isEqualTo("NoSchedule");
        assertThat(pod.at("/spec/imagePullSecrets/0/name").asText()).isEqualTo("registry-login");
        assertThat(pod.at("/spec/containers")).hasSize(1);
        assertThat(pod.at("/spec/containers/0").toString()).contains("IfNotPresent", "plaza:1", "--as-worker");
    }

    @Test
    void listsMergeByTheirItemsNamesAndNullRemoves() throws IOException {
        JsonNode pod = podOf(dryRun("""
            apiVersion: v1
            kind: Pod
            metadata:
              annotations: {karpenter.sh/do-not-disrupt: null, since: 2030-01-31, role: ""}
            spec:
              securityContext: {runAsUser: null, fsGroup: 1000}
              volumes: [{name: tmp, emptyDir: {medium: Memory}}]
              containers:
                - {name: proxy, image: "proxy:1"}
                - name: worker
                  env: [{name: JAVA_TOOL_OPTIONS, value: -XX:+UseZGC}, {name: TEAM, value: "7"}]
            """));

        assertThat(pod.at("/metadata/annotations"))
                .hasToString(
                        "{\"cluster-autoscaler.kubernetes.io/safe-to-evict\":\"false\",\"since\":\"2030-01-31\",\"role\":\"\"}");
        assertThat(pod.at("/spec/securityContext").toString())
                .contains("\"fsGroup\":1000", "runAsNonRoot")
                .doesNotContain("runAsUser");
        assertThat(pod.at("/spec/volumes"))
                .extracting(volume -> volume.path("name").asText())
                .containsExactly("tmp", "run");
        assertThat(pod.at("/spec/volumes/0/emptyDir/medium").asText()).isEqualTo("Memory");
        assertThat(pod.at("/spec/containers").findValuesAsText("image")).containsExactly("plaza:1", "proxy:1");
        assertThat(pod.at("/spec/containers/0/env").findValuesAsText("name"))
                .containsExactly("SHARD", "JAVA_TOOL_OPTIONS", "TEAM");
        assertThat(pod.at("/spec/containers/0/env").findValues("value"))
                .extracting(JsonNode::textValue)
                .containsExactly("-XX:+UseZGC", "7");
    }

    @Test
    void jsonSavedOnWindowsWithTabsIsRead() throws IOException {
        JsonNode pod = podOf(dryRun("\uFEFF{\r\n\t\"spec\": {\"priority\": 7}\r\n}"));

        assertThat(pod.at("/spec/priority").intValue()).isEqualTo(7);
    }

    @Test
    void anAliasStandsForItsValue() throws IOException {
        JsonNode pod = podOf(dryRun("{metadata: {labels: &pool {pool: load}}, spec: {nodeSelector: *pool}}"));

        assertThat(pod.at("/spec/nodeSelector/pool").asText()).isEqualTo("load");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''                                                       | is empty
        spec: {a: b                                              | not valid YAML
        - spec                                                   | but found a list
        spec: {null: a}                                          | A key is null
        spec: {priority: !!int high}                             | not of its type
        spec: {priority: !!seq high}                             | not of its type
        tolerations: []                                          | under 'spec'
        {kind: Job, spec: {}}                                    | not a pod
        spec: {template: {}}                                     | not a pod
        spec:                                                    | takes keys with values
        metadata: {annotations: {inject: false}}                 | Put it in quotes
        metadata: {labels: {app.kubernetes.io/instance: a}}      | the run depends on it
        spec: {containers: {name: worker}}                       | takes a list
        spec: {containers: [{name: worker, env: [A=b]}]}         | with a name in each item
        spec: {containers: [{name: plaza, tty: true}]}           | name it 'worker'
        spec: {containers: [{name: worker, image: other}]}       | --image sets it
        spec: {volumes: [{name: tmp, $patch: delete}]}           | set it to null
        """)
    void aTemplateThatCannotWorkIsRefusedWithItsFileAndTheFix(String template, String reason) throws IOException {
        Invocation run = dryRun(template);

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("pod.yaml", reason);
    }

    private Invocation dryRun(String template) throws IOException {
        Path file = Files.writeString(folder.resolve("pod.yaml"), template);
        return Invocation.in(Map.of("PLAZA_POD_TEMPLATE", file.toString()), DRY_RUN.split(" ", -1));
    }

    private static JsonNode podOf(Invocation run) throws IOException {
        assertThat(run.exit()).as(run.err()).isZero();
        return new YAMLMapper()
                .readTree(run.out().substring(run.out().lastIndexOf("---\n")))
                .at("/spec/template");
    }
}
