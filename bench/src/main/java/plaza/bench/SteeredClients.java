package plaza.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Trust;
import plaza.loadgen.report.model.Counter;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Metric;
import plaza.loadgen.report.model.Tally;
import plaza.loadgen.run.live.SteeredRun;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.ScenarioFiles;
import plaza.loadgen.spec.workload.Workload;

/**
 * {@code SteeredClients URL SCENARIO} runs the generator's clients as stdin tells it, and answers each line with JSON.
 *
 * <ul>
 *   <li>{@code become COUNT COHORT} has all its clients leave, and these join.
 *   <li>{@code begin} starts a turn.
 *   <li>{@code end ARM} adds the turn's samples to those of an arm, and gives that arm's figures so far.
 * </ul>
 */
public final class SteeredClients {
    private final Workload workload;
    private final SteeredRun run;
    private final Map<String, Tally> arms = new HashMap<>();

    private SteeredClients(Workload workload, SteeredRun run) {
        this.workload = workload;
        this.run = run;
    }

    public static void main(String[] args) throws IOException {
        Workload workload =
                ScenarioFiles.read(Path.of(args[1]), Scenario.defaults()).workload();
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        JsonMapper json = new JsonMapper();
        try (SteeredRun run = new SteeredRun(Target.parse(args[0]), "", workload, List.of(), Trust.usual())) {
            SteeredClients clients = new SteeredClients(workload, run);
            for (String line = in.readLine(); line != null; line = in.readLine()) {
                System.out.println(json.writeValueAsString(clients.obey(line.split(" ", -1))));
            }
        }
    }

    private Map<String, Number> obey(String[] words) {
        switch (words[0]) {
            case "become" -> become(Integer.parseInt(words[1]), words[2]);
            case "begin" -> run.reset();
            case "end" -> {
                Tally arm = arms.computeIfAbsent(words[1], name -> new Tally());
                run.measure().cohorts().values().forEach(arm::add);
                return figuresOf(arm);
            }
            default -> throw new IllegalArgumentException("There is no order " + words[0]);
        }
        return Map.of();
    }

    private void become(int count, String cohort) {
        run.remove(List.copyOf(run.clients().keySet()));
        run.add(count, workload.cohorts().get(workload.cohortNames().indexOf(cohort)), () -> false);
    }

    private static Map<String, Number> figuresOf(Figures arm) {
        return Map.of(
                "frames", arm.count(Counter.FRAMES),
                "events", arm.count(Counter.EVENTS),
                "rebuilds", arm.count(Counter.REBUILDS),
                "frame_p50_ms", arm.histogram(Metric.FRAME_LATENCY).percentile(50),
                "frame_p99_ms", arm.histogram(Metric.FRAME_LATENCY).percentile(99),
                "input_p99_ms", arm.histogram(Metric.INPUT_LATENCY).percentile(99));
    }
}
