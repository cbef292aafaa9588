package plaza.loadgen.spec.worlds.trajectory;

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
 */
public record Trajectories(List<Track> tracks, int firstFrame, int lastFrame, Bounds bounds) {
    public Trajectories {
        tracks = List.copyOf(tracks);
    }

    /**
     * The recording in a file.
     *
     * @throws InputException giving the line at fault
     */
    public static Trajectories read(Path file) {
        List<Sample> samples = SampleReader.read(file);
        samples.sort(Comparator.comparingLong(Sample::id).thenComparingInt(Sample::frame));
        return new Trajectories(
                tracksOf(samples, TextFiles.nameOf(file)),
                samples.stream().mapToInt(Sample::frame).min().orElseThrow(),
                samples.stream().mapToInt(Sample::frame).max().orElseThrow(),
                Bounds.around(samples));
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
                throw new InputException("Id " + sample.id() + " is somewhere else in frame " + sample.frame()
                                + " on line " + previous.line() + ". Remove one of the two rows.")
                        .at(fileName + ":" + sample.line());
            }
        }
        tracks.add(new Track(path));
        return tracks;
    }
}
