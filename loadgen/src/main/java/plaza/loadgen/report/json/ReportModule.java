package plaza.loadgen.report.json;

import static plaza.loadgen.report.json.DamagedValueException.require;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalDouble;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Names;
import plaza.loadgen.report.model.CohortTimeline;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.Interval;
import plaza.loadgen.report.model.Report;
import plaza.loadgen.spec.workload.FaultSchedule;

/** Tells Jackson about the types that a report saves in another form, and the limits on its numbers. */
final class ReportModule {
    /** Ten years, which keeps every sum of times far from overflow. */
    private static final double MAX_MILLIS = 3650 * 86_400e3;

    /** Above any real count, and low enough for thousands of shards to add up within a long. */
    private static final long MAX_COUNT = 1L << 52;

    private static final long MAX_EPOCH_SECONDS =
            Instant.parse("9999-01-01T00:00:00Z").getEpochSecond();

    private interface Saver<T, S> {
        @Nullable
        S apply(T value);
    }

    private final SimpleModule module = new SimpleModule("report");

    private ReportModule() {}

    /** A boxed {@code Long} is a count, and a {@code Duration} is a number of milliseconds. */
    static SimpleModule create() {
        return new ReportModule()
                .reads(Long.class, long.class, ReportModule::count)
                .reads(int.class, long.class, ReportModule::smallCount)
                .reads(double.class, Double.class, ReportModule::finite)
                .maps(Duration.class, double.class, duration -> duration.toNanos() / 1e6, ReportModule::duration)
                .maps(OptionalDouble.class, double.class, ReportModule::orNull, OptionalDouble::of)
                .maps(Instant.class, String.class, Instant::toString, ReportModule::instant)
                .maps(
                        FaultSchedule.Kind.class,
                        String.class,
                        Names::of,
                        name -> Names.parseEnum("fault", name, FaultSchedule.Kind.class))
                .maps(Figures.class, SavedFigures.class, SavedFigures::of, SavedFigures::load)
                .maps(Interval.class, SavedInterval.class, SavedInterval::of, SavedInterval::load)
                .maps(
                        CohortTimeline.class,
                        SavedCohortTimeline.class,
                        SavedCohortTimeline::of,
                        SavedCohortTimeline::load)
                .maps(Report.class, SavedReport.class, SavedReport::of, SavedReport::load)
                .module;
    }

    private <T, S> ReportModule maps(Class<T> type, Class<S> saved, Saver<T, S> save, Function<S, T> load) {
        module.addSerializer(type, new JsonSerializer<T>() {
            @Override
            public void serialize(T value, JsonGenerator json, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(save.apply(value), json);
            }
        });
        return reads(type, saved, load);
    }

    private <T, S> ReportModule reads(Class<T> type, Class<S> saved, Function<S, T> load) {
        module.addDeserializer(type, new JsonDeserializer<T>() {
            @Override
            public T deserialize(JsonParser json, DeserializationContext context) throws IOException {
                return load.apply(context.readValue(json, saved));
            }
        });
        return this;
    }

    /** JSON has no number for a figure that is missing or infinite. */
    static @Nullable Double orNull(OptionalDouble figure) {
        return figure.isPresent() && Double.isFinite(figure.getAsDouble()) ? figure.getAsDouble() : null;
    }

    private static long count(long count) {
        require(count >= 0 && count <= MAX_COUNT, "", "a count");
        return count;
    }

    private static int smallCount(long count) {
        require(count(count) <= Integer.MAX_VALUE, "", "a smaller number");
        return (int) count;
    }

    private static double finite(double number) {
        require(Double.isFinite(number), "", "a number");
        return number;
    }

    private static Duration duration(double millis) {
        require(Math.abs(millis) <= MAX_MILLIS, "", "at most ten years");
        return Duration.ofNanos(Math.round(millis * 1e6));
    }

    private static Instant instant(String text) {
        try {
            Instant instant = Instant.parse(text);
            require(Math.abs(instant.getEpochSecond()) < MAX_EPOCH_SECONDS, "", "a nearer date");
            return instant;
        } catch (DateTimeException e) {
            throw new DamagedValueException("", "an instant such as 2030-01-31T12:00:00Z");
        }
    }
}
