package plaza.loadgen.spec.worlds;

import plaza.engine.catalog.Field;
import plaza.engine.catalog.Space;

/** Something that walks in a straight line, and bounces off the edge of the space. */
public final class Walker {
    /** A smaller change of heading adjusts the course, and a larger one sets a new course. */
    private static final double SHARP_TURN = 0.5;

    double x;
    double y;
    private double heading;
    private double directionX;
    private double directionY;
    private int mirrorX = 1;
    private int mirrorY = 1;

    public Walker(double x, double y, double heading) {
        this.x = x;
        this.y = y;
        steer(heading);
    }

    public double x() {
        return x;
    }

    public double y() {
        return y;
    }

    /**
     * A bounce outlasts small adjustments. A synthetic client does not know where the edge is, and would otherwise
     * steer back into it, until most stood there with half a view and a long run grew lighter as it went.
     */
    public void steer(double newHeading) {
        if (Math.abs(newHeading - heading) > SHARP_TURN) {
            mirrorX = 1;
            mirrorY = 1;
        }
        heading = newHeading;
        // StrictMath gives the same result on every machine, so a seed does too.
        directionX = StrictMath.cos(heading);
        directionY = StrictMath.sin(heading);
    }

    public void walk(double metres, Space space) {
        if (!isInside(x + mirrorX * directionX * metres, space.x())) {
            mirrorX = -mirrorX;
        }
        if (!isInside(y + mirrorY * directionY * metres, space.y())) {
            mirrorY = -mirrorY;
        }
        x = space.x().clamp(x + mirrorX * directionX * metres);
        y = space.y().clamp(y + mirrorY * directionY * metres);
    }

    private static boolean isInside(double value, Field axis) {
        return value >= axis.min() && value <= axis.max();
    }
}
