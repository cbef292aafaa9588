package plaza.loadgen.spec.worlds.trajectory;

import java.util.DoubleSummaryStatistics;
import java.util.List;

/** The smallest rectangle that holds every recorded position, in metres. Either side may have no length. */
public record Bounds(double minX, double minY, double maxX, double maxY) {
    static Bounds around(List<Sample> samples) {
        DoubleSummaryStatistics x =
                samples.stream().mapToDouble(Sample::xMetres).summaryStatistics();
        DoubleSummaryStatistics y =
                samples.stream().mapToDouble(Sample::yMetres).summaryStatistics();
        return new Bounds(x.getMin(), y.getMin(), x.getMax(), y.getMax());
    }
}
