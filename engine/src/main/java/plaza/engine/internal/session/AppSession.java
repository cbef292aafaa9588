package plaza.engine.internal.session;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import plaza.engine.api.Admission;
import plaza.engine.api.Observer;
import plaza.engine.api.Room;
import plaza.engine.api.Session;
import plaza.engine.catalog.EventType;
import plaza.engine.internal.frame.EventQueue;
import plaza.engine.internal.interest.DistanceTiers;
import plaza.engine.internal.interest.ObserverShape;
import plaza.engine.internal.interest.View;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.store.Holdings;
import plaza.engine.internal.wire.Hello;
import plaza.engine.options.EngineOptions;
import plaza.engine.rules.Keys;

/** The application's side of a session, which outlasts a connection. */
final class AppSession implements Session {
    private static final long NO_ID = -1;

    private enum Stage {
        /** Inside {@code World.admit}. */
        ADMITTING,
        /** Waiting for the answer to its login, and so in no room's list. */
        DEFERRED,
        ADMITTED,
        ENDED
    }

    final View view;
    final Holdings holdings = new Holdings(this);
    final EventQueue events = new EventQueue();
    long lastReliableCommand;
    InetSocketAddress address;

    @Nullable
    Duration roundTrip;

    @Nullable
    DeferredLogin deferredLogin;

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
    private final AppSessions all;
    private AppRoom room;
    private Stage stage = Stage.ADMITTING;
    private long id = NO_ID;
    private boolean hasConnected;
    private String label;
    private long avatar = Keys.NONE;
    private @Nullable Object attachment;

    AppSession(Hello hello, InetSocketAddress address, SessionContext context, AppSessions all) {
        this.all = all;
        this.address = address;
        this.room = all.rooms.main;
        this.view = new View(context.followers(), room.grid);
        this.name = hello.name();
        this.login = hello.login();
        this.context = context;
        this.label = shortened(name);
        room.occupants.add(this);
    }

    /** It is taken when first needed, so that a client which is refused uses none up. */
    @Override
    public long id() {
        if (id == NO_ID) {
            all.rooms.tickThread.require();
            id = all.ids.take();
            if (hasEnded()) {
                all.ids.release(id);
            }
        }
        return id;
    }

    @Override
    public InetSocketAddress address() {
        return connection == null ? address : connection.link.address();
    }

    @Override
    public Optional<Duration> roundTrip() {
        all.timesRoundTrips = true;
        return Optional.ofNullable(roundTrip);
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
    public void setDistanceTiers(double nearRadius, double farRadius) {
        view.setTiers(new DistanceTiers(nearRadius, farRadius));
    }

    @Override
    public void setAvatar(long key) {
        all.rooms.tickThread.require();
        avatar = key;
    }

    @Override
    public long avatar() {
        return avatar;
    }

    @Override
    public void setTeams(long teams) {
        all.rooms.tickThread.require();
        view.setTeams(teams);
    }

    @Override
    public long teams() {
        return view.teams();
    }

    @Override
    public void moveTo(Room destination) {
        if (!(destination instanceof AppRoom next && isOf(next.rooms))) {
            throw new IllegalArgumentException(
                    "A session can move only to a room that Scene.room gave on this server.");
        }
        next.requireOpen();
        if (next != room && (stage == Stage.ADMITTING || stage == Stage.ADMITTED)) {
            room.occupants.remove(this);
            next.occupants.add(this);
        }
        room = next;
        view.setRoom(next.grid);
    }

    @Override
    public Room room() {
        return room;
    }

    @Override
    public void send(EventType type, Object... values) {
        all.rooms.tickThread.require();
        all.rooms.events.post(hasEnded() ? List.of() : List.of(this), type, values);
    }

    @Override
    public Admission defer() {
        if (stage != Stage.ADMITTING) {
            throw new IllegalStateException("A login can be deferred only in admit().");
        }
        if (deferredLogin == null) {
            all.rooms.tickThread.watch();
            deferredLogin = new DeferredLogin(this, all.rooms.tickThread);
        }
        return deferredLogin;
    }

    @Override
    public void attach(Object state) {
        all.rooms.tickThread.require();
        attachment = state;
    }

    @Override
    public <T> T attachment(Class<T> type) {
        return type.cast(requireNonNull(attachment, "Nothing is attached to this session. Call attach() in admit()."));
    }

    @Override
    public void refuse(String reason) {
        all.rooms.tickThread.require();
        // An exception's message, which may be null, is a likely reason, and must refuse all the same.
        refusal = requireNonNullElse(reason, "refused");
        all.onRefused(this);
    }

    @Override
    public String toString() {
        return "session " + label;
    }

    boolean isOf(Rooms rooms) {
        return rooms == all.rooms;
    }

    boolean hasEnded() {
        return stage == Stage.ENDED;
    }

    /** Takes it out of its room's list until its login is answered. */
    void startWaiting() {
        stage = Stage.DEFERRED;
        room.occupants.remove(this);
    }

    void admit() {
        if (stage == Stage.DEFERRED) {
            moveTo(room.hasEnded() ? all.rooms.main : room);
            room.occupants.add(this);
        }
        stage = Stage.ADMITTED;
    }

    /** The id of a new connection. The first has the session's own. */
    long takeConnectionId() {
        long taken = hasConnected ? all.ids.take() : id();
        hasConnected = true;
        return taken;
    }

    /** Takes it out of its room and ends its observers. */
    void end() {
        stage = Stage.ENDED;
        room.occupants.remove(this);
        view.removeObservers();
        if (!hasConnected && id != NO_ID) {
            all.ids.release(id);
        }
    }

    private Observer observe(ObserverShape observer) {
        all.rooms.tickThread.require();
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
