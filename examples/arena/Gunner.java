import org.jspecify.annotations.NullMarked;
import plaza.engine.client.ClientSettings;
import plaza.engine.play.GameClient;

/** Joins the arena at a URL, says hello, and fires in a circle until its ammunition is gone. */
@NullMarked
public final class Gunner {
    private Gunner() {}

    public static void main(String[] args) throws InterruptedException {
        try (GameClient client =
                GameClient.connect(args[0], ClientSettings.defaults().withName("gunner"))) {
            client.onJoin(() -> client.send("say", "Hello!"));
            client.onEvent(System.out::println);
            client.onClose(close -> System.err.println(close.reason()));
            for (int shot = 0; client.poll(); shot++) {
                if (client.avatar().filter(me -> me.get("ammo") == 0).isPresent()) {
                    System.out.println("out of ammunition");
                    return;
                }
                client.send("shoot", shot % 20 * Math.PI / 10);
                Thread.sleep(50);
            }
        }
    }
}
