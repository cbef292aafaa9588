package plaza.engine.play;

import plaza.engine.client.Cursor;

/**
 * Something in a client's view. It is the same object from its entering to its leaving, and changes only in
 * {@link GameClient#poll}. Once it has left, it keeps the last values that were seen.
 */
public final class Entity extends Values {
    /** A long step is motion if the one before was at least this share of it, which allows for a lost frame or two. */
    private static final double SUSTAINED_SHARE = 0.3;

    private final long key;
    private double serverX;
    private double serverY;
    private double x;
    private double y;
    /** One that has just entered may have come at any speed, as a bullet does. */
    private double lastStepMetres = Double.POSITIVE_INFINITY;

    private boolean isInView = true;

    Entity(Cursor at) {
        super(at.type().name(), at.type().fields());
        key = at.key();
        read(at);
    }

    /** What tells it from every other entity. The server knows it by the same key. */
    public long key() {
        return key;
    }

    /** Whether it has yet to leave. An entity that enters again is a new object. */
    public boolean isInView() {
        return isInView;
    }

    /** The first coordinate to draw it at: between two frames, or for an avatar with predictions, ahead of them. */
    public double x() {
        return x;
    }

    /** The second coordinate to draw it at. */
    public double y() {
        return y;
    }

    /** Where the last frame that was played put it. */
    public Position serverPosition() {
        return new Position(serverX, serverY);
    }

    @Override
    public String toString() {
        return super.toString() + " at " + x + ", " + y;
    }

    void update(Cursor at) {
        lastStepMetres = metresTo(at);
        read(at);
    }

    void leave() {
        isInView = false;
    }

    /** Whether going to where the cursor has it is a jump, and not the next step of a motion. */
    boolean wouldTeleport(Cursor next, double teleportMetres, boolean followsRest) {
        double metres = metresTo(next);
        return metres > teleportMetres && (followsRest || lastStepMetres < SUSTAINED_SHARE * metres);
    }

    void drawTowards(Cursor next, double progress) {
        drawAt(serverX + (next.x() - serverX) * progress, serverY + (next.y() - serverY) * progress);
    }

    void drawAtServerPosition() {
        drawAt(serverX, serverY);
    }

    void drawAt(double newX, double newY) {
        x = newX;
        y = newY;
    }

    private double metresTo(Cursor at) {
        return Math.hypot(at.x() - serverX, at.y() - serverY);
    }

    private void read(Cursor at) {
        serverX = at.x();
        serverY = at.y();
        drawAtServerPosition();
        readFields(at);
    }
}
