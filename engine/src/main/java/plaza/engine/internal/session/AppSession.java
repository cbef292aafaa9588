package plaza.engine.internal.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.Observer;
import plaza.engine.api.Session;
import plaza.engine.internal.interest.ObserverShape;
import plaza.engine.internal.interest.View;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.wire.Hello;
import plaza.engine.options.EngineOptions;
import plaza.engine.rules.Keys;

/** The application's side of a session, which outlasts a connection. */
final class AppSession implements Session {
    final View view;
    /** The connection that it has now, if any. */
    @Nullable
    SessionConnection connection;

    String resumeToken = "";
    long resumableUntilTick;

    @Nullable
    String refusal;

    private final String name;
    private final String login;
    private final SessionContext context;
    private final Consumer<AppSession> onRefused;
    private String label;
    private long avatar = Keys.NONE;
    private @Nullable Object attachment;

    AppSession(Hello hello, SessionContext context, Consumer<AppSession> onRefused) {
        this.onRefused = onRefused;
        this.view = new View(context.followers());
        this.name = hello.name();
        this.login = hello.login();
        this.context = context;
        this.label = shortened(name);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String login() {
        return login;
    }

    @Override
    public String label() {
        return label;
    }

    @Override
    public void setLabel(String newLabel) {
        label = shortened(newLabel);
    }

    @Override
    public Observer observeSphere(double x, double y, double enterRadius, double leaveRadius) {
        return observe(ObserverShape.sphere(x, y, enterRadius, leaveRadius));
    }

    @Override
    public Observer observeRegion(double minX, double minY, double maxX, double maxY) {
        return observe(ObserverShape.region(
                Math.min(minX, maxX), Math.min(minY, maxY), Math.max(minX, maxX), Math.max(minY, maxY)));
    }

    @Override
    public Observer observeAll() {
        return observe(ObserverShape.everything(context.catalog().schema().space()));
    }

    @Override
    public void setAvatar(long key) {
        avatar = key;
    }

    @Override
    public long avatar() {
        return avatar;
    }

    @Override
    public void attach(Object state) {
        attachment = state;
    }

    @Override
    public <T> T attachment(Class<T> type) {
        return type.cast(requireNonNull(attachment, "Nothing is attached to this session. Call attach() in admit()."));
    }

    @Override
    public void refuse(String reason) {
        // An exception's message, which may be null, is a likely reason, and must refuse all the same.
        refusal = requireNonNullElse(reason, "refused");
        onRefused.accept(this);
    }

    private Observer observe(ObserverShape observer) {
        if (view.observerCount() < context.options().get(EngineOptions.OBSERVERS_PER_SESSION)) {
            view.add(observer);
        } else {
            context.counters().add(Stat.OBSERVERS_REFUSED);
        }
        return observer;
    }

    /** Labels are listed by the thousand, and a client chooses its own name. */
    private static String shortened(String text) {
        return text.length() > 128 ? text.substring(0, 128) : text;
    }
}
