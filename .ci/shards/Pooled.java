import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** Pooled MERGED SHARD...: checks a merged report against the shards' sorted samples, with none of plaza's code. */
final class Pooled {
    private static final Map<String, Integer> PER_MILLE =
            Map.of("p50", 500, "p90", 900, "p99", 990, "p99.9", 999, "max", 1000);

    private Pooled() {}

    public static void main(String[] files) throws Exception {
        List<JsonNode> shards = new ArrayList<>();
        for (String file : files) {
            shards.add(new ObjectMapper().readTree(new File(file)));
        }
        JsonNode merged = shards.remove(0);
        for (String group : List.of("clients", "counters")) {
            for (Map.Entry<String, JsonNode> count : merged.get(group).properties()) {
                if (count.getValue().isIntegralNumber()) {
                    long sum = shards.stream()
                            .mapToLong(shard ->
                                    shard.get(group).get(count.getKey()).asLong())
                            .sum();
                    check(count.getKey(), count.getValue().asLong(), sum);
                }
            }
        }
        for (Map.Entry<String, JsonNode> entry : merged.get("histograms").properties()) {
            JsonNode histogram = entry.getValue();
            List<Long> samples = new ArrayList<>();
            for (JsonNode shard : shards) {
                addSamples(shard.get("histograms").get(entry.getKey()), samples);
            }
            Collections.sort(samples);
            check(entry.getKey() + ".count", histogram.get("count").asLong(), samples.size());
            double scale = histogram.get("unit").asText().equals("ms") ? 1000 : 1;
            if (!samples.isEmpty()) {
                PER_MILLE.forEach((name, perMille) -> check(
                        entry.getKey() + "." + name,
                        Math.round(histogram.get(name).asDouble() * scale),
                        samples.get((samples.size() * perMille + 999) / 1000 - 1)));
            }
        }
    }

    private static void addSamples(JsonNode histogram, List<Long> samples) throws Exception {
        if (histogram.get("count").asLong() > 0) {
            ByteBuffer bytes = ByteBuffer.wrap(
                    Base64.getDecoder().decode(histogram.get("hdr").asText()));
            Histogram.decodeFromCompressedByteBuffer(bytes, 0)
                    .recordedValues()
                    .forEach(value -> samples.addAll(
                            Collections.nCopies((int) value.getCountAtValueIteratedTo(), value.getValueIteratedTo())));
        }
    }

    private static void check(String name, long merged, long pooled) {
        if (merged != pooled) {
            throw new AssertionError(name + " is " + merged + " in the merged report, and " + pooled + " pooled");
        }
    }
}
