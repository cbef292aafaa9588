package plaza.bench;

import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import plaza.engine.api.Scene;
import plaza.engine.api.WorldSettings;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Field;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;
import plaza.loadgen.spec.worlds.Town;

/** The town, and nine times as many entities that stand still beyond the reach of any view, as densely as in the town. */
@SuppressWarnings("NullAway.Init") // The engine calls declare first.
final class TownWithOutskirts extends ForwardingWorld {
    private static final int TOWNS_OF_OUTSKIRTS = 9;

    /** Further than a view from the town's edge reaches. */
    private static final double GAP_METRES = 512;

    private static final int TOWN_ENTITIES = 20_000;

    private Space outskirts;
    private EntityType resident;

    TownWithOutskirts() {
        super(Town.standard());
    }

    @Override
    public Schema declare(WorldSettings settings) {
        Schema schema = super.declare(settings);
        resident = schema.entityTypes().get(0);
        Field x = schema.space().x();
        Field y = schema.space().y();
        double start = y.max() + GAP_METRES;
        double end = start + TOWNS_OF_OUTSKIRTS * (y.max() - y.min());
        outskirts = Space.of(x.min(), start, x.max(), end, x.step());
        return Schema.of("outskirts", Space.of(x.min(), y.min(), x.max(), end, x.step()), resident)
                .withCommands(schema.commands().get(0));
    }

    /** The outskirts come first, so that the town's keys and clusters have the highest numbers. */
    @Override
    public void start(Scene scene) {
        RandomGenerator random = new SplittableRandom(1);
        for (int i = 0; i < TOWNS_OF_OUTSKIRTS * TOWN_ENTITIES; i++) {
            scene.spawn(
                    resident,
                    random.nextDouble(outskirts.x().min(), outskirts.x().max()),
                    random.nextDouble(outskirts.y().min(), outskirts.y().max()));
        }
        super.start(scene);
    }
}
