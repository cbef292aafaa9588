package plaza.engine.play;

/** How a command moves the avatar once. See {@link GameClient#predictOnce}. */
@FunctionalInterface
public interface Displacement {
    /** Where the command leaves the avatar. It must have no other effect. */
    Position apply(Position from, Values command);
}
