package plaza.loadgen.report.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import plaza.loadgen.report.model.Judgement;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.ServerStats;

/** Writes a report as JSON. */
public final class ReportWriter {
    /** Goes up when a key is removed or changes its meaning, and not when one is added. */
    public static final int SCHEMA = 1;

    private ReportWriter() {}

    /** The whole document. */
    public static String write(Report report) {
        return Json.print(tree(report));
    }

    /** The document as a tree, to put inside another. */
    public static ObjectNode tree(Report report) {
        ObjectNode json =
                Json.object().put("schema", SCHEMA).put("valid", report.valid()).put("partial", report.partial());
        report.invalidReasons().forEach(json.putArray("invalid_reasons")::add);
        report.warnings().forEach(json.putArray("warnings")::add);
        report.notes().forEach(json.putArray("notes")::add);
        RunJson.write(report.run(), json.putObject("run"));
        if (!report.shards().isEmpty()) {
            ArrayNode shards = json.putArray("shards");
            report.shards().forEach(shard -> RunJson.writeShard(shard, shards.addObject()));
        }
        FiguresJson.write(report.total(), json);
        FiguresJson.write(report.steady(), json.putObject(Report.STEADY));
        ObjectNode cohorts = json.putObject("cohorts");
        report.cohorts().forEach((name, figures) -> FiguresJson.write(figures, cohorts.putObject(name)));
        ArrayNode intervals = json.putArray("intervals");
        report.intervals().forEach(interval -> FiguresJson.writeInterval(interval, intervals.addObject()));
        writeServers(report.servers(), json);
        ObjectNode generator = json.putObject("generator");
        report.generator().ifPresent(usage -> RunJson.writeGenerator(usage, generator));
        writeThresholds(report.thresholds(), json);
        return json;
    }

    /** Adds {@code thresholds} to a document. */
    public static void writeThresholds(List<Judgement> thresholds, ObjectNode json) {
        ArrayNode list = json.putArray("thresholds");
        for (Judgement judgement : thresholds) {
            ObjectNode item =
                    list.addObject().put("expression", judgement.expression()).put("passed", judgement.passed());
            Json.put(item, "value", judgement.value());
            item.put("unit", judgement.unit().key()).put("measured", judgement.measured());
        }
    }

    private static void writeServers(List<ServerStats> servers, ObjectNode json) {
        json.set("server", servers.size() == 1 ? withTarget(servers.get(0)) : Json.object());
        if (servers.size() > 1) {
            ArrayNode list = json.putArray("servers");
            servers.forEach(server -> list.add(withTarget(server)));
        }
    }

    private static ObjectNode withTarget(ServerStats server) {
        return server.stats().put("target", server.target());
    }
}
