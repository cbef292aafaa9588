package plaza.engine.play;

/** How a command moves the avatar for as long as it is in force. See {@link GameClient#predictHeld}. */
@FunctionalInterface
public interface Motion {
    /** Where the avatar is after this many seconds, which are at most one tick. It must have no other effect. */
    Position advance(Position from, Values command, double seconds);
}
