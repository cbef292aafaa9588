package plaza.engine.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.support.text.Resources;

/**
 * The page that {@code /} gives. It is one file, because a browser would ask for any other without the token, and it
 * is the same for every server, because it asks the server for all that it shows.
 */
public final class ViewerPage {
    private static @Nullable String html;

    private ViewerPage() {}

    /** It is put together once, since a browser without the token is given it too. */
    public static synchronized String html() {
        if (html == null) {
            html = assemble();
        }
        return html;
    }

    private static String assemble() {
        String style = resource("viewer/page.css");
        String script = ScriptBundle.of("viewer/page.js", ViewerPage::resource);
        String policy =
                "default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; connect-src 'self'; style-src %s; script-src %s"
                        .formatted(hashSource(style), hashSource(script));
        return resource("viewer/page.html")
                .replace("{{policy}}", policy)
                .replace("{{style}}", style)
                .replace("{{script}}", script);
    }

    /** The page's client alone, for other pages to import. */
    public static String clientModule() {
        return "// The plaza client, as one file to copy. Start at Client, near the end, or at docs/javascript.md.\n\n"
                + ScriptBundle.of("client/client.js", ViewerPage::resource);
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
