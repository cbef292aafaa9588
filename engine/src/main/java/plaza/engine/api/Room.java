package plaza.engine.api;

/** A scene of its own, such as one match. Its sessions see and hear nothing of any other. */
public interface Room extends Scene {
    /** The name that {@link Scene#room} was given. That of the main room is empty. */
    String name();

    /** Despawns its entities, moves its sessions to the main room and frees its name. The main room cannot end. */
    void end();
}
