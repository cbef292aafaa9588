package plaza.loadgen.run.kubernetes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PodTest {
    private static final String ENDED_BY_SIGTERM = """
            {"metadata": {%s},
             "status": {"containerStatuses": [{"name": "%s", "state": {"terminated": {"exitCode": 143}}}]}}""";

    @Test
    void aPodThatIsSeenWhileItIsBeingDeletedIsSaidToBeDeleted() throws IOException {
        assertThat(ended("\"deletionTimestamp\": \"2026-01-01T00:00:00Z\"").howItEnded())
                .isEqualTo("was deleted or evicted");
        assertThat(ended("").howItEnded()).isEqualTo("was killed by signal 15");
    }

    @Test
    void onlyTheWorkersOwnCpuLimitCounts() throws IOException {
        String pod = """
{"spec": {"containers": [{"name": "%s", "resources": {"limits": {"cpu": "1"}}}]}}""";

        assertThat(new Pod(new ObjectMapper().readTree(pod.formatted(Manifests.CONTAINER))).hasCpuLimit())
                .isTrue();
        assertThat(new Pod(new ObjectMapper().readTree(pod.formatted("sidecar"))).hasCpuLimit())
                .isFalse();
    }

    private static Pod ended(String metadata) throws IOException {
        return new Pod(new JsonMapper().readTree(ENDED_BY_SIGTERM.formatted(metadata, Manifests.CONTAINER)));
    }
}
