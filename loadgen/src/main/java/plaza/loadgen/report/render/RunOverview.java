package plaza.loadgen.report.render;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import plaza.loadgen.report.model.Amounts;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Distribution;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.Instrument;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Rate;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Shard;
import plaza.loadgen.report.model.Unit;

/** Short statements about a run, each under a label. */
public final class RunOverview {
    private RunOverview() {}

    /** What was run, what arrived, and what it cost. */
    public static Map<String, String> of(Report report) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("run", run(report));
        facts.put("workload", WorkloadText.of(report));
        facts.put("mix", WorkloadText.mixOf(report.run()));
        facts.put("time", time(report.run().schedule()));
        facts.put("served", served(report.total()));
        facts.put("received", received(report.total()));
        facts.put("sent", sent(report.total()));
        facts.put("records", counts(report.total(), Instrument.Trait.RECORDS));
        facts.put("trouble", counts(report.total(), Instrument.Trait.TROUBLE));
        for (int i = 0; i < report.servers().size(); i++) {
            ServerStats server = report.servers().get(i);
            boolean several = report.servers().size() > 1;
            facts.put(
                    several ? "server " + (i + 1) : "server", (several ? server.target() + ": " : "") + server(server));
            facts.put(several ? "world " + (i + 1) : "world", worldCounters(server));
        }
        report.generator().ifPresent(usage -> facts.put("generator", generator(usage, report.total())));
        facts.values().removeIf(String::isEmpty);
        return facts;
    }

    /** A run in one line: how, against what, and with which seed. */
    public static String run(Report report) {
        Run run = report.run();
        Shard shard = run.shard();
        return run.mode().key() + (run.target().isEmpty() ? "" : ", " + run.target()) + ", seed " + run.seed()
                + (shard == null ? "" : ", shard " + shard.id())
                + (report.shards().isEmpty()
                        ? ""
                        : ", " + Amounts.count(report.shards().size(), "shard") + " merged");
    }

    private static String time(Schedule schedule) {
        return Amounts.format(schedule.elapsed()) + ", with a ramp of " + Amounts.format(schedule.ramp())
                + (schedule.warmUp().isZero() ? "" : "; steady after " + Amounts.format(schedule.warmUp()));
    }

    /** A dash where it was not measured. */
    public static String servedShare(Figures figures) {
        OptionalDouble share = figures.rate(Rate.SERVED_SHARE);
        return share.isPresent() ? Amounts.shareRoundedDown(share.getAsDouble()) : "-";
    }

    private static String served(Figures total) {
        if (total.rate(Rate.SERVED_SHARE).isEmpty()) {
            return "";
        }
        Distribution freezes = total.histogram(Metric.FREEZE);
        return servedShare(total) + " of the client time that was asked for"
                + (freezes.isEmpty()
                        ? ""
                        : "; the longest freeze took " + Amounts.format(freezes.max(), freezes.unit()));
    }

    private static String received(Figures total) {
        boolean hasFrames = total.has(Counter.FRAMES);
        if (!total.has(total.deliveries()) || !total.has(Counter.BYTES)) {
            return "";
        }
        String sums = Amounts.count(total.count(total.deliveries()), deliveryNoun(total)) + ", "
                + (hasFrames && total.count(Counter.MESSAGES) > 0
                        ? Amounts.count(total.count(Counter.MESSAGES), "message") + ", "
                        : "")
                + Amounts.format((double) total.count(Counter.BYTES), Unit.BYTES);
        Rate perSecond = hasFrames ? Rate.FRAMES_PER_CLIENT_SECOND : Rate.MESSAGES_PER_CLIENT_SECOND;
        return total.clientMicros() == 0
                ? sums
                : sums + "; per client " + Amounts.format(total.rate(perSecond), Unit.NUMBER) + " " + total.deliveries()
                        + "/s, " + Amounts.format(total.rate(Rate.BYTES_PER_CLIENT_SECOND), Unit.BYTES) + "/s";
    }

    private static String sent(Figures total) {
        return total.count(Counter.MESSAGES_SENT) == 0
                ? ""
                : Amounts.count(total.count(Counter.MESSAGES_SENT), "message") + ", "
                        + Amounts.format((double) total.count(Counter.BYTES_SENT), Unit.BYTES);
    }

    private static String deliveryNoun(Figures total) {
        return total.has(Counter.FRAMES) ? "frame" : "message";
    }

    private static String counts(Figures total, Instrument.Trait group) {
        return total.metrics().counters().stream()
                .filter(counter -> counter.is(group) && total.count(counter) > 0)
                .map(counter -> counter.key() + " " + Amounts.count(total.count(counter)))
                .collect(Collectors.joining(", "));
    }

    private static String server(ServerStats server) {
        List<String> parts = new ArrayList<>();
        server.tickTime()
                .samples()
                .filter(ticks -> !ticks.isEmpty())
                .ifPresent(ticks -> parts.add("tick p50 " + Amounts.format(ticks.percentile(50), ticks.unit())
                        + ", p99 " + Amounts.format(ticks.percentile(99), ticks.unit())));
        server.overruns().ifPresent(overruns -> parts.add(Amounts.count((long) overruns, "overrun")));
        server.cpuCores().ifPresent(cores -> parts.add(Amounts.format(cores, Unit.NUMBER) + " cores"));
        server.cpuUsPerFrame().ifPresent(micros -> parts.add(cpuPer("frame", micros)));
        if (server.sockets() != null) {
            parts.add("on " + server.sockets());
        }
        return String.join(", ", parts);
    }

    private static String worldCounters(ServerStats server) {
        List<String> parts = new ArrayList<>();
        server.worldCounters()
                .forEach(
                        (name, count) -> count.ifPresent(value -> parts.add(name + " " + Amounts.count((long) value))));
        return String.join(", ", parts);
    }

    private static String generator(GeneratorUsage usage, Figures total) {
        return Amounts.format(usage.cpuCores(), Unit.NUMBER) + " cores, "
                + cpuPer(deliveryNoun(total), usage.cpuMicrosPerFrame())
                + ", heap "
                + Amounts.format((double) usage.heapBytes(), Unit.BYTES)
                + (usage.rssBytes() > 0 ? ", resident " + Amounts.format((double) usage.rssBytes(), Unit.BYTES) : "")
                + (usage.sockets() == null ? "" : ", on " + usage.sockets());
    }

    private static String cpuPer(String noun, double cpuMicros) {
        return Amounts.format(cpuMicros, Unit.NUMBER) + " us/" + noun;
    }
}
