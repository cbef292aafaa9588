package plaza.loadgen.report.threshold;

import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import plaza.loadgen.report.model.Figures;
import plaza.loadgen.report.model.GeneratorUsage;
import plaza.loadgen.report.model.ServerStats;
import plaza.loadgen.report.model.Unit;

/** A named figure, and how to read it from the part of a report that holds it. */
sealed interface FigureReader {
    String name();

    Unit unit();

    /** A figure that the run, its steady time and each cohort have. */
    record OfClients(String name, Unit unit, Function<Figures, Reading> read) implements FigureReader {}

    /** A figure that each server has. */
    record OfServer(String name, Unit unit, Function<ServerStats, Reading> read) implements FigureReader {}

    record OfGenerator(String name, Unit unit, ToDoubleFunction<GeneratorUsage> read) implements FigureReader {}
}
