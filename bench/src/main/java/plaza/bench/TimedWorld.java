package plaza.bench;

import plaza.engine.api.Scene;
import plaza.engine.api.World;

/** Another world, and the CPU time that its own movement has taken. */
final class TimedWorld extends ForwardingWorld {
    private long movementNanos;

    TimedWorld(World world) {
        super(world);
    }

    long movementNanos() {
        return movementNanos;
    }

    @Override
    public void tick(Scene scene) {
        long began = ThreadCounters.cpuNanos();
        super.tick(scene);
        movementNanos += ThreadCounters.cpuNanos() - began;
    }
}
