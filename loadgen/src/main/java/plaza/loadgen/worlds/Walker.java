package plaza.loadgen.worlds;

import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;

/** Something that walks in a straight line, and turns round at the edge of the space. */
final class Walker {
    double x;
    double y;
    private double directionX;
    private double directionY;

    Walker(double x, double y, double heading) {
        this.x = x;
        this.y = y;
        steer(heading);
    }

    /** {@link StrictMath} gives the same result on every machine, so a seed does too. */
    void steer(double heading) {
        directionX = StrictMath.cos(heading);
        directionY = StrictMath.sin(heading);
    }

    void walk(double metres, Space space) {
        if (!isInside(x + directionX * metres, space.x())) {
            directionX = -directionX;
        }
        if (!isInside(y + directionY * metres, space.y())) {
            directionY = -directionY;
        }
        x = space.x().clamp(x + directionX * metres);
        y = space.y().clamp(y + directionY * metres);
    }

    private static boolean isInside(double value, Field axis) {
        return value >= axis.min() && value <= axis.max();
    }
}
