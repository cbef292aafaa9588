package plaza.loadgen.spec.worlds;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.Command;
import plaza.engine.api.Observer;
import plaza.engine.api.Scene;
import plaza.engine.api.Session;
import plaza.engine.catalog.CommandType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;
import plaza.engine.rules.SetDigest;

/** The clients of a built-in world. Each has a viewpoint that walks, and the commands to direct it. */
final class Viewpoints {
    /** Views end a twelfth further out than they begin: 208 m for 192 m. */
    private static final double LEAVE_FACTOR = 13.0 / 12;

    private static final double FULL_TURN = 2 * Math.PI;
    private static final Field HEADING = Field.decimal("heading", 0, FULL_TURN, FULL_TURN / 1023);
    private static final CommandType STEER = CommandType.of("steer", HEADING);

    private static final class Visitor {
        final Walker walker;
        final Observer sphere;

        @Nullable
        Observer region;

        int index;

        Visitor(Walker walker, Observer sphere) {
            this.walker = walker;
            this.sphere = sphere;
        }
    }

    private final Space space;
    private final long seed;
    private final double radiusMetres;
    private final boolean hasTiers;
    private final double metresPerSecond;
    private final Field side;
    private final CommandType teleport;
    private final CommandType look;
    private final List<Visitor> present = new ArrayList<>();

    Viewpoints(Space space, long seed, double radiusMetres, boolean hasTiers, double metresPerSecond) {
        this.space = space;
        this.seed = seed;
        this.radiusMetres = radiusMetres;
        this.hasTiers = hasTiers;
        this.metresPerSecond = metresPerSecond;
        side = Field.decimal("side", 0, 2 * space.diagonal(), space.x().step());
        teleport = CommandType.of("teleport", space.x(), space.y());
        look = CommandType.of("look", space.x(), space.y(), side);
    }

    static double anyHeading(RandomGenerator random) {
        return random.nextDouble() * FULL_TURN;
    }

    static double anywhereOn(Field axis, RandomGenerator random) {
        return axis.min() + random.nextDouble() * (axis.max() - axis.min());
    }

    /** Steer turns the viewpoint, teleport moves it, and look adds a square region to the view, or with side 0 ends it. */
    CommandType[] commands() {
        return new CommandType[] {STEER, teleport, look};
    }

    /** Randomness that depends on who a client is and not on when it joins, so it is the same in any run or shard. */
    RandomGenerator randomFor(Session session) {
        return new SplittableRandom(SetDigest.mix(seed) + session.name().hashCode());
    }

    void admitAnywhere(Session session) {
        RandomGenerator random = randomFor(session);
        admit(session, new Walker(anywhereOn(space.x(), random), anywhereOn(space.y(), random), anyHeading(random)));
    }

    void admit(Session session, Walker walker) {
        Visitor visitor = new Visitor(
                walker, session.observeSphere(walker.x, walker.y, radiusMetres, radiusMetres * LEAVE_FACTOR));
        if (hasTiers) {
            session.setDistanceTiers(radiusMetres / 3, radiusMetres * 2 / 3);
        }
        visitor.index = present.size();
        present.add(visitor);
        session.attach(visitor);
    }

    void leave(Session session) {
        int index = session.attachment(Visitor.class).index;
        Visitor last = present.remove(present.size() - 1);
        if (index < present.size()) {
            last.index = index;
            present.set(index, last);
        }
    }

    void apply(Session session, Command command) {
        Visitor visitor = session.attachment(Visitor.class);
        if (command.is(STEER)) {
            visitor.walker.steer(command.get(HEADING));
            return;
        }
        double x = command.get(space.x());
        double y = command.get(space.y());
        if (command.is(teleport)) {
            visitor.walker.x = x;
            visitor.walker.y = y;
            return;
        }
        if (visitor.region != null) {
            visitor.region.remove();
        }
        double half = command.get(side) / 2;
        visitor.region = half > 0 ? session.observeRegion(x - half, y - half, x + half, y + half) : null;
    }

    void walk(Scene scene) {
        double metres = metresPerSecond * scene.tickSeconds();
        for (int i = 0; i < present.size(); i++) {
            Visitor visitor = present.get(i);
            visitor.walker.walk(metres, space);
            visitor.sphere.moveTo(visitor.walker.x, visitor.walker.y);
        }
    }
}
