package plaza.loadgen.report.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.OptionalDouble;

/** One server's figures over a run, in the shape of its {@code /stats}. */
public record ServerStats(String target, ObjectNode stats) {
    /** Copies the tree. */
    public ServerStats {
        stats = stats.deepCopy();
    }

    /** A copy of the tree. */
    @Override
    public ObjectNode stats() {
        return stats.deepCopy();
    }

    /** A histogram of times such as {@code tick_time}, if the server gave one that can be read. */
    public Optional<Distribution> histogram(String key) {
        return HistogramCodec.decode(stats.path(key).path("hdr").asText(), Unit.MILLISECONDS, 0);
    }

    /** The number at a dotted path such as {@code pools.frame.refusals}, if the server gave one. */
    public OptionalDouble number(String path) {
        JsonNode node = stats.at("/" + path.replace('.', '/'));
        return node.isNumber() && Double.isFinite(node.doubleValue())
                ? OptionalDouble.of(node.doubleValue())
                : OptionalDouble.empty();
    }
}
