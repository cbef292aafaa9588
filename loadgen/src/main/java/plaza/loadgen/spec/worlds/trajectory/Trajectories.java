package plaza.loadgen.spec.worlds.trajectory;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/**
 * Everybody's movement in one recording.
 *
 * @param tracks at least one, in rising order of id
 * @param warnings why the file may have been read wrongly
 */
public record Trajectories(
        List<Track> tracks, int firstFrame, int lastFrame, Bounds bounds, double frameRateHz, List<String> warnings) {
    /** The rate of the video whose frames most public recordings of crowds are numbered by. */
    private static final int DEFAULT_FRAME_RATE_HZ = 25;

    public Trajectories {
        tracks = List.copyOf(tracks);
        warnings = List.copyOf(warnings);
    }

    /**
     * The recording in a file.
     *
     * @throws InputException giving the line at fault
     */
    public static Trajectories read(Path file, TrajectoryFormat stated) {
        SampleReader.Contents contents = SampleReader.read(file, stated);
        double frameRateHz = requireNonNullElse(contents.format().frameRateHz(), (double) DEFAULT_FRAME_RATE_HZ);
        List<Sample> samples = contents.samples();
        samples.sort(Comparator.comparingLong(Sample::id).thenComparingInt(Sample::frame));
        return new Trajectories(
                tracksOf(samples, TextFiles.nameOf(file)),
                samples.stream().mapToInt(Sample::frame).min().orElseThrow(),
                samples.stream().mapToInt(Sample::frame).max().orElseThrow(),
                Bounds.around(samples),
                frameRateHz,
                Plausibility.doubts(contents, frameRateHz).stream()
                        .map(doubt -> TextFiles.nameOf(file) + ": " + doubt)
                        .toList());
    }

    private static List<Track> tracksOf(List<Sample> sorted, String fileName) {
        List<Track> tracks = new ArrayList<>();
        List<Sample> path = new ArrayList<>(List.of(sorted.get(0)));
        for (Sample sample : sorted.subList(1, sorted.size())) {
            Sample previous = path.get(path.size() - 1);
            if (sample.id() != previous.id()) {
                tracks.add(new Track(path));
                path.clear();
                path.add(sample);
            } else if (sample.frame() != previous.frame()) {
                path.add(sample);
            } else if (sample.xMetres() != previous.xMetres() || sample.yMetres() != previous.yMetres()) {
                throw new InputException(
                                "Id " + sample.id() + " is somewhere else in frame " + sample.frame() + " on line "
                                        + previous.line()
                                        + ". Remove one of the two rows, or if the columns are in another order, give --columns.")
                        .at(fileName + ":" + sample.line());
            }
        }
        tracks.add(new Track(path));
        return tracks;
    }
}
