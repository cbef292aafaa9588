package plaza.loadgen.report.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.Machine;
import plaza.loadgen.report.model.Run;
import plaza.loadgen.report.model.Schedule;
import plaza.loadgen.report.model.Shard;
import plaza.loadgen.spec.workload.PlannedLoad;

/** The parts of a report that say what was run, and on what. */
public final class RunJson {
    private RunJson() {}

    /** Fills {@code json} with a report's {@code run}. */
    public static void write(Run run, ObjectNode json) {
        json.put("version", run.version())
                .put("seed", run.seed())
                .put("target", run.target())
                .put("mode", run.mode().key())
                .put("simulated", run.mode() == Run.Mode.SIMULATED)
                .put("started_at", run.startedAt().toString())
                .put("ramp_ms", run.schedule().ramp().toMillis())
                .put("warm_up_ms", run.schedule().warmUp().toMillis())
                .put("duration_ms", run.schedule().duration().toMillis())
                .put("elapsed_ms", run.schedule().elapsed().toMillis())
                .put("workload_id", run.workloadId());
        run.workload().forEach(json.putObject("workload")::put);
        PlannedLoad plan = run.plan();
        if (plan != null) {
            PlanJson.write(plan, json.putObject("plan"));
        }
        run.options().forEach(json.putObject("options")::put);
        json.putObject("machine")
                .put("os", run.machine().os())
                .put("arch", run.machine().arch())
                .put("cores", run.machine().cores())
                .put("java", run.machine().java())
                .put("max_heap_bytes", run.machine().maxHeapBytes());
        Shard shard = run.shard();
        if (shard != null) {
            writeShard(shard, json.putObject("shard"));
        }
    }

    static Run read(Field json) {
        Field machine = json.get("machine");
        return new Run(
                json.get("version").text(),
                json.get("seed").whole(),
                json.get("target").text(),
                json.get("mode").oneOf(Run.Mode.values(), Run.Mode::key),
                json.get("started_at").instant(),
                new Schedule(
                        json.get("ramp_ms").millis(),
                        json.get("warm_up_ms").millis(),
                        json.get("duration_ms").millis(),
                        json.get("elapsed_ms").millis()),
                json.get("workload").entries(Field::text),
                json.get("plan").isPresent() ? PlanJson.read(json.get("plan")) : null,
                json.get("options").entries(Field::text),
                new Machine(
                        machine.get("os").text(),
                        machine.get("arch").text(),
                        machine.get("cores").smallCount(),
                        machine.get("java").text(),
                        machine.get("max_heap_bytes").whole()),
                json.get("shard").isPresent() ? readShard(json.get("shard")) : null);
    }

    static void writeShard(Shard shard, ObjectNode json) {
        json.put("index", shard.index())
                .put("count", shard.count())
                .put("planned_clients", shard.plannedClients())
                .put("aligned", shard.aligned())
                .put("late_ms", shard.late().toMillis());
    }

    static Shard readShard(Field json) {
        int index = json.get("index").smallCount();
        int count = json.get("count").smallCount();
        json.get("index").require(index < count, "less than the count of shards");
        return new Shard(
                index,
                count,
                json.get("planned_clients").count(),
                json.get("aligned").flag(),
                json.get("late_ms").millis());
    }

    static void writeGenerator(GeneratorUsage usage, ObjectNode json) {
        json.put("cpu_seconds", usage.cpuSeconds())
                .put("cpu_cores", usage.cpuCores())
                .put("cpu_us_per_frame", usage.cpuMicrosPerFrame())
                .put("heap_bytes", usage.heapBytes())
                .put("direct_bytes", usage.directBytes())
                .put("rss_bytes", usage.rssBytes())
                .put("event_loops", usage.eventLoops());
    }

    static GeneratorUsage readGenerator(Field json) {
        return new GeneratorUsage(
                json.get("cpu_seconds").number(),
                json.get("cpu_cores").number(),
                json.get("cpu_us_per_frame").number(),
                json.get("heap_bytes").whole(),
                json.get("direct_bytes").whole(),
                json.get("rss_bytes").whole(),
                json.get("event_loops").smallCount());
    }
}
