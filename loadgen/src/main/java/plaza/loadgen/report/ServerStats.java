package plaza.loadgen.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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

    /** The number at a dotted path such as {@code pools.frame.refusals}, if the server gave one. */
    public OptionalDouble number(String path) {
        JsonNode node = stats.at("/" + path.replace('.', '/'));
        return node.isNumber() ? OptionalDouble.of(node.doubleValue()) : OptionalDouble.empty();
    }
}
