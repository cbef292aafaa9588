package plaza.loadgen.experiment.measure;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.options.EngineOptions;
import plaza.loadgen.experiment.ExperimentReport;
import plaza.loadgen.report.render.file.Format;
import plaza.loadgen.spec.Scenario;
import plaza.loadgen.spec.server.ServerSpec;
import plaza.loadgen.spec.workload.Stages;
import plaza.loadgen.spec.workload.Workload;

/** Runs the whole of {@code plaza measure} for a shape of the tick, with planted timings. */
record PlantedExperiment(String subject, @Nullable String metricName, int workers, Duration budget) {
    static final int CLIENTS = 256;

    PlantedExperiment(String subject) {
        this(subject, null, 2, Duration.ofMinutes(2));
    }

    JsonNode run(PlantedTimer.Timings timings) throws IOException {
        return run(new PlantedTimer(timings));
    }

    JsonNode run(PlantedTimer timer) throws IOException {
        EngineOptions options = EngineOptions.defaults().with(EngineOptions.WORKERS, workers);
        Scenario scenario = new Scenario(
                ServerSpec.defaults().withEntities(50).withOptions(options),
                Workload.defaults().withStages(Stages.of(CLIENTS, null, Duration.ofSeconds(1))),
                Transport.TCP,
                List.of());
        OptionValues option = OptionValues.parse(subject, options, metricName);
        ExperimentReport report = new Experiment(option, scenario, metricName, 0.03, timer)
                .run(timer.start(option.roundPlan(scenario), budget), line -> {});
        return new ObjectMapper().readTree(report.render(Format.JSON));
    }
}
