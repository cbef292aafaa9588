package plaza.engine.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import plaza.engine.internal.support.text.Resources;

/**
 * The page that {@code /} gives. It is one file, because a browser would ask for any other without the token, and it
 * is the same for every server, because it learns all that it shows as a session.
 */
public final class ViewerPage {
    private ViewerPage() {}

    public static String html() {
        String style = resource("page.css");
        // Joined into one module, they have no need to import each other.
        String script =
                (clientModule() + resource("picture.js") + resource("page.js")).replaceAll("(?m)^import .*\n", "");
        String policy =
                "default-src 'none'; base-uri 'none'; img-src data:; connect-src 'self'; style-src %s; script-src %s"
                        .formatted(hashSource(style), hashSource(script));
        return resource("page.html")
                .replace("{{policy}}", policy)
                .replace("{{style}}", style)
                .replace("{{script}}", script);
    }

    /** The page's client alone, for other pages to import. */
    public static String clientModule() {
        return resource("client.js");
    }

    private static String resource(String name) {
        // A browser does the same to line ends before it hashes a script.
        return Resources.text(ViewerPage.class, name).replace("\r\n", "\n");
    }

    private static String hashSource(String text) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
            return "'sha256-" + Base64.getEncoder().encodeToString(hash) + "'";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JVM has SHA-256.", e);
        }
    }
}
