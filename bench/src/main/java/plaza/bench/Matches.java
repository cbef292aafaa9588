package plaza.bench;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import plaza.engine.api.Room;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.api.World;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

/**
 * Matches that lie apart on one map, each as large and as busy as a view of the town. A client sees all of its own
 * match and nothing else, so whether each match has a room changes nothing that any client sees.
 */
final class Matches implements World {
    private static final int ENTITIES_PER_MATCH = 540;
    private static final int ONE_WALKER_IN = 5;
    private static final int MATCHES_PER_ROW = 10;
    private static final double CELL_METRES = 96;
    private static final double SIDE_METRES = 340;
    /** From a match's centre, this just takes in its corners. */
    private static final double RADIUS_METRES = 245;
    /** So far apart that in one room no view has to look at a neighbour's entities either. */
    private static final double SPACING_METRES = 8 * CELL_METRES;

    private static final double STEP_METRES = 1.0 / 16;

    private static final EntityType RESIDENT = EntityType.of("resident", Field.integer("kind", 0, 3));
    private static final CommandType STEER = CommandType.of("steer", Field.integer("heading", 0, 1023));

    private record Match(Room room, Space area, List<WalkingEntity> walkers) {}

    private final int count;
    private final boolean hasRooms;
    private final List<Match> matches = new ArrayList<>();
    private int admitted;

    private Matches(int count, boolean hasRooms) {
        this.count = count;
        this.hasRooms = hasRooms;
    }

    static Matches inRooms(int count) {
        return new Matches(count, true);
    }

    static Matches sideBySide(int count) {
        return new Matches(count, false);
    }

    @Override
    public Schema declare(WorldSettings settings) {
        double sideMetres = MATCHES_PER_ROW * SPACING_METRES;
        return Schema.of("matches", Space.of(0, 0, sideMetres, sideMetres, STEP_METRES), RESIDENT)
                .withCommands(STEER);
    }

    @Override
    public double cellMetres(Space space) {
        return CELL_METRES;
    }

    @Override
    public void start(Scene scene) {
        RandomGenerator random = new SplittableRandom(1);
        for (int number = 0; number < count; number++) {
            int column = number % MATCHES_PER_ROW;
            int row = number / MATCHES_PER_ROW;
            double x = column * SPACING_METRES;
            double y = row * SPACING_METRES;
            Match match = new Match(
                    scene.room(hasRooms ? "match-" + number : ""),
                    Space.of(x, y, x + SIDE_METRES, y + SIDE_METRES, STEP_METRES),
                    new ArrayList<>());
            for (int i = 0; i < ENTITIES_PER_MATCH; i++) {
                WalkingEntity entity = new WalkingEntity(match.room(), RESIDENT, match.area(), random);
                if (i % ONE_WALKER_IN == 0) {
                    match.walkers().add(entity);
                }
            }
            matches.add(match);
        }
    }

    @Override
    public void tick(Scene scene) {
        for (Match match : matches) {
            for (WalkingEntity walker : match.walkers()) {
                walker.walk(match.room());
            }
        }
    }

    @Override
    public void admit(Scene scene, Session session) {
        Match match = matches.get(admitted++ % count);
        double x = match.area().x().min() + SIDE_METRES / 2;
        double y = match.area().y().min() + SIDE_METRES / 2;
        session.moveTo(match.room());
        session.observeSphere(x, y, RADIUS_METRES, RADIUS_METRES);
    }
}
