package plaza.loadgen.oracle;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import plaza.engine.client.Mirror;
import plaza.engine.internal.Engine;
import plaza.engine.internal.stats.Stat;
import plaza.engine.options.EngineOptions;

/** Knows on which ticks the state pool or {@code KnownEntitiesPerSession} cuts a view, and what must then be left of it. */
final class ViewLimits {
    /** The engine ranks entities by distances that it has rounded. */
    private static final double ROUNDING = 1.000_001;

    /** What the mirrors have shown of the one reach that all observers have on a tick. */
    private static final class Reach {
        double leastMetres;
        double mostMetres = Double.POSITIVE_INFINITY;
    }

    private final int mostKnown;
    private final boolean isPoolShort;
    private final Supplier<Engine> engine;
    private final Map<Long, Reach> reachByNarrowedTick = new HashMap<>();
    private long latestTick = -1;
    private long askedTick = -1;

    ViewLimits(EngineOptions options, Supplier<Engine> engine) {
        mostKnown = options.get(EngineOptions.KNOWN_ENTITIES_PER_SESSION);
        isPoolShort = Trial.isLowered(options, EngineOptions.STATE_POOL_BUDGET_BYTES);
        this.engine = engine;
    }

    boolean mayCut() {
        return isPoolShort || mostKnown < EngineOptions.KNOWN_ENTITIES_PER_SESSION.defaultValue();
    }

    void onTick(long tick) {
        noteWhetherNarrowed();
        latestTick = tick;
    }

    boolean cuts(Viewer.View view) {
        noteWhetherNarrowed();
        return view.entities().length > mostKnown || reachByNarrowedTick.containsKey(view.tick());
    }

    /** What is wrong with the keys of a mirror that has had all of a cut view, if anything. */
    Optional<String> faultOf(Viewer.View view, Mirror mirror) {
        double furthestHeld = 0;
        double nearestLeftOut = Double.POSITIVE_INFINITY;
        for (int i = 0; i < view.entities().length; i++) {
            if (mirror.contains(view.entities()[i].key)) {
                furthestHeld = Math.max(furthestHeld, view.distances()[i].fromAnyMetres());
            } else {
                nearestLeftOut = Math.min(nearestLeftOut, view.distances()[i].fromAdmittingMetres());
            }
        }
        if (mirror.size() > mostKnown || furthestHeld > nearestLeftOut * ROUNDING) {
            return Optional.of("the cut view is not the nearest entities, or has too many");
        }
        double reachAtMost = mirror.size() < mostKnown ? nearestLeftOut : Double.POSITIVE_INFINITY;
        Reach reach = reachByNarrowedTick.get(view.tick());
        if (reach == null) {
            return Optional.of("the view was cut further than its limit").filter(fault -> Double.isFinite(reachAtMost));
        }
        reach.leastMetres = Math.max(reach.leastMetres, furthestHeld);
        reach.mostMetres = Math.min(reach.mostMetres, reachAtMost);
        return Optional.of("the sessions' views were not narrowed alike")
                .filter(fault -> reach.leastMetres > reach.mostMetres * ROUNDING);
    }

    /** How many blocks a view takes depends on the engine's layout, so only the engine can say when the pool binds. */
    private void noteWhetherNarrowed() {
        if (isPoolShort && askedTick < latestTick) {
            askedTick = latestTick;
            if (engine.get().snapshot(Long.MAX_VALUE).count(Stat.VIEWS_NARROWED) > reachByNarrowedTick.size()) {
                reachByNarrowedTick.put(latestTick, new Reach());
            }
        }
    }
}
