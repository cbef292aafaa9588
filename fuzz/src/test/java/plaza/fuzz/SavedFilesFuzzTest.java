package plaza.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static plaza.fuzz.Refusals.unlessRefused;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;
import plaza.loadgen.run.kubernetes.PodTemplate;
import plaza.loadgen.spec.workload.ClientData;
import plaza.loadgen.spec.workload.Tokens;

/** The files that come with a scenario. Logins and data must also reach a Kubernetes worker as they were read. */
class SavedFilesFuzzTest {
    @TempDir
    static Path folder;

    static Stream<byte[]> tables() {
        return Stream.of(
                        "eyJhbGci.e30.sig\neyJhbGci.e31.sig\n",
                        "Test accounts\r\n\r\nUser name;Password;\r\nada1;\"p;\"\"w\";\r\n;;\r\nbob2;pw;\r\n",
                        "sep=,\n# note\n,login\n1,\"a b\"\n2,{\"id\": 7}\n",
                        "name\tscore\nAda\t1.5\nBob\t007\n")
                .map(text -> text.getBytes(UTF_8));
    }

    static Stream<byte[]> podTemplates() {
        return Stream.of("""
                        metadata: {labels: {team: a}, annotations: {since: 2030-01-31}}
                        spec:
                          affinity: null
                          tolerations: [&one {key: load, tolerationSeconds: 0x10}, *one]
                          containers:
                            - {name: worker, env: [{name: A, value: b}], resources: {limits: {cpu: 1.5}}}
                            - {name: proxy, image: proxy}
                        """, "{\"kind\": \"Pod\",\n\t\"spec\": {\"nodeSelector\": {\"pool\": \"load\"}}}")
                .map(text -> text.getBytes(UTF_8));
    }

    @MethodSource("tables")
    @FuzzTest
    void loginsAreRefusedOrReadBackAsTheyAreWritten(byte[] input) {
        unlessRefused(() -> Tokens.readAll(save(input), warning -> {}))
                .filter(logins -> logins.stream().allMatch(SavedFilesFuzzTest::cannotBeAHeadingOrPadding))
                .ifPresent(logins -> assertThat(
                                Tokens.readAll(save(Tokens.format(logins).getBytes(UTF_8)), warning -> {}))
                        .isEqualTo(logins));
    }

    @MethodSource("tables")
    @FuzzTest
    void dataIsRefusedOrReadsBackAsItIsWritten(byte[] input) {
        unlessRefused(() -> ClientData.read(save(input)))
                .filter(data -> data.rows().stream()
                        .allMatch(row -> cannotBeAHeadingOrPadding(row.toString()) && !row.equals(data.columns())))
                .ifPresent(data -> {
                    ClientData again =
                            ClientData.read(save(data.format(data.rows().size()).getBytes(UTF_8)));
                    assertThat(again.columns()).isEqualTo(data.columns());
                    assertThat(again.rows()).isEqualTo(data.rows());
                });
    }

    @MethodSource("podTemplates")
    @FuzzTest
    void aPodTemplateIsReadOrRefused(byte[] input) {
        unlessRefused(() -> PodTemplate.read(save(input)));
    }

    /** A value such as "email" or "," is never read back from a line of its own. */
    private static boolean cannotBeAHeadingOrPadding(String value) {
        return value.chars().anyMatch(Character::isDigit);
    }

    private static Path save(byte[] bytes) {
        try {
            return Files.write(folder.resolve("file"), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
