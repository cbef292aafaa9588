package plaza.loadgen.spec.worlds;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import plaza.engine.api.Scene;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.loadgen.spec.worlds.trajectory.Bounds;
import plaza.loadgen.spec.worlds.trajectory.Track;
import plaza.loadgen.spec.worlds.trajectory.Trajectories;

/** Plays recorded trajectories in a loop. The first tick shows the first frame. */
public final class TrajectoryWorld extends BuiltInWorld {

    private static final double FINEST_STEP_METRES = 1.0 / 256;
    private static final double METRES_PER_SECOND = 1.4;

    private record Present(Track track, long key) {}

    private final Trajectories trajectories;
    private final List<Track> byFirstFrame;
    private final Field id;
    private final EntityType person;
    private final List<Present> present = new ArrayList<>();
    private int nextTrack;
    private long tickRateHz;

    public TrajectoryWorld(Trajectories trajectories) {
        this.trajectories = trajectories;
        byFirstFrame = trajectories.tracks().stream()
                .sorted(Comparator.comparingInt(Track::firstFrame))
                .toList();
        LongSummaryStatistics ids = byFirstFrame.stream().mapToLong(Track::id).summaryStatistics();
        id = Field.integer("id", ids.getMin(), ids.getMax());
        person = EntityType.of("person", id);
    }

    @Override
    public Schema declare(WorldSettings settings) {
        Bounds bounds = trajectories.bounds();
        double extent = Math.max(1, Math.max(bounds.maxX() - bounds.minX(), bounds.maxY() - bounds.minY()));
        // A coordinate has at most 28 bits.
        double step = Math.max(FINEST_STEP_METRES, extent / (1 << 27));
        Space space = Space.of(bounds.minX(), bounds.minY(), bounds.maxX() + step, bounds.maxY() + step, step);
        Schema schema = Schema.of("recording", space, person);
        tickRateHz = settings.tickRateHzOr(schema.tickRateHz());
        return open(schema, settings, extent / 3, METRES_PER_SECOND);
    }

    @Override
    public double cellMetres(Space space) {
        return space.diagonal() / 8;
    }

    @Override
    void advance(Scene scene) {
        long frames = (long) trajectories.lastFrame() - trajectories.firstFrame();
        long ticksPerLoop = (long) ((double) frames * tickRateHz / trajectories.frameRateHz()) + 1;
        long tickInLoop = (scene.tick() - 1) % ticksPerLoop;
        double frame = trajectories.firstFrame() + tickInLoop * trajectories.frameRateHz() / tickRateHz;
        for (int i = present.size() - 1; i >= 0; i--) {
            Present each = present.get(i);
            if (tickInLoop > 0 && each.track().covers(frame)) {
                scene.moveTo(each.key(), each.track().xAt(frame), each.track().yAt(frame));
            } else {
                scene.despawn(each.key());
                Collections.swap(present, i, present.size() - 1);
                present.remove(present.size() - 1);
            }
        }
        nextTrack = tickInLoop == 0 ? 0 : nextTrack;
        for (; nextTrack < byFirstFrame.size() && byFirstFrame.get(nextTrack).firstFrame() <= frame; nextTrack++) {
            Track track = byFirstFrame.get(nextTrack);
            if (track.covers(frame)) {
                long key = scene.spawn(person, track.xAt(frame), track.yAt(frame));
                scene.set(key, id, track.id());
                present.add(new Present(track, key));
            }
        }
    }
}
