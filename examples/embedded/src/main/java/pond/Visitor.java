package pond;

import plaza.engine.play.GameClient;

/** Joins the pond, paddles four metres east and leaves. */
public final class Visitor {
    private Visitor() {}

    public static void main(String[] args) throws InterruptedException {
        try (GameClient client = GameClient.connect(args.length == 0 ? "ws://127.0.0.1:7700/" : args[0])) {
            client.onJoin(() -> client.send("paddle", 104, 100));
            client.onClose(close -> System.err.println(close.reason()));
            while (client.poll()) {
                if (client.avatar().filter(duck -> duck.x() >= 104).isPresent()) {
                    System.out.println("arrived, with " + client.entities().size() + " in view");
                    return;
                }
                Thread.sleep(16);
            }
        }
    }
}
