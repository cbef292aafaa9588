package plaza.loadgen.oracle;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import plaza.engine.api.Admission;
import plaza.engine.api.Observer;
import plaza.engine.api.Room;
import plaza.engine.api.Session;
import plaza.engine.catalog.EventType;

/** Passes a world's calls on to one session, and finds what it sees by testing every entity on every tick. */
final class Viewer implements Session {
    /** How far back a client can still be playing. */
    private static final int TICKS_KEPT = 2048;

    /** An entity's unbroken time in view. */
    private static final class Visit {
        final long key;
        final long firstTick;
        private long lastTick = -1;
        private long lastNearTick;

        private Visit(long key, long firstTick) {
            this.key = key;
            this.firstTick = firstTick;
        }
    }

    /** What was in view on one tick. Beside each entity are the first tick of its visit, and the last on which it was near enough to enter, its tier, and if views may be cut its distances. */
    record View(
            long tick, Entity[] entities, int[] firstTicks, int[] lastNearTicks, Tier[] tiers, Distances[] distances) {}

    /** From an entity to the nearest centre of any observer, and of one that would have it enter. */
    record Distances(double fromAnyMetres, double fromAdmittingMetres) {}

    enum Tier {
        NEAR,
        MIDDLE,
        FAR
    }

    final Session real;
    /** Every event that it has been sent, in order. */
    final List<SentEvent> events = new ArrayList<>();
    /** The words of each reliable command that the world has had from it, in order. */
    final List<String> orders = new ArrayList<>();

    final Set<Long> everOwned = new HashSet<>();
    final Set<Long> everSeen = new HashSet<>();
    boolean isConnected = true;

    private final NotedWorld world;
    private NotedScene room;
    private long teams;
    private double nearMetres = Double.POSITIVE_INFINITY;
    private double farMetres = Double.POSITIVE_INFINITY;
    private final List<Eye> eyes = new ArrayList<>();
    private final View[] views = new View[TICKS_KEPT];
    private Visit[] visitsByIndex = {};
    private int[] seen = {};

    Viewer(Session real, NotedWorld world) {
        this.real = real;
        this.world = world;
        room = world.main;
    }

    void noteRoom(NotedScene next) {
        room = next;
    }

    /** Whether an event with this reach gets to any of its observers. */
    boolean hears(double x, double y, double radius) {
        return eyes.stream().anyMatch(eye -> eye.hears(x, y, radius));
    }

    /** Null if that is too long ago. */
    View viewAt(long tick) {
        View view = views[(int) (tick % TICKS_KEPT)];
        return view != null && view.tick() == tick ? view : null;
    }

    void look(long tick, Entity[] living) {
        if (visitsByIndex.length < world.indexLimit()) {
            visitsByIndex = Arrays.copyOf(visitsByIndex, world.indexLimit());
            seen = new int[world.indexLimit()];
        }
        int count = 0;
        for (Eye eye : eyes) {
            eye.keepUp();
            for (int i = 0; i < living.length; i++) {
                if (eye.sees(living[i], eye.leaveMetres)
                        && note(living[i], eye.sees(living[i], eye.enterMetres), tick)) {
                    seen[count++] = i;
                }
            }
        }
        for (int i = 0; i < living.length; i++) {
            if (living[i].access.isAlwaysVisible() && note(living[i], true, tick)) {
                seen[count++] = i;
            }
        }
        View view = new View(
                tick,
                new Entity[count],
                new int[count],
                new int[count],
                new Tier[count],
                new Distances[world.mayCutViews ? count : 0]);
        for (int i = 0; i < count; i++) {
            Entity entity = living[seen[i]];
            Visit visit = visitsByIndex[Entity.indexOf(entity.key)];
            view.entities()[i] = entity;
            view.tiers()[i] =
                    isWithin(entity, nearMetres) ? Tier.NEAR : isWithin(entity, farMetres) ? Tier.MIDDLE : Tier.FAR;
            view.firstTicks()[i] = (int) visit.firstTick;
            view.lastNearTicks()[i] = (int) visit.lastNearTick;
            if (world.mayCutViews) {
                view.distances()[i] = distancesOf(entity);
            }
        }
        views[(int) (tick % TICKS_KEPT)] = view;
    }

    private Distances distancesOf(Entity entity) {
        double fromAny = entity.access.isAlwaysVisible() ? 0 : Double.POSITIVE_INFINITY;
        double fromAdmitting = fromAny;
        for (Eye eye : eyes) {
            double metres = Math.hypot(entity.x - eye.x, entity.y - eye.y);
            fromAny = Math.min(fromAny, metres);
            fromAdmitting = eye.sees(entity, eye.enterMetres) ? Math.min(fromAdmitting, metres) : fromAdmitting;
        }
        return new Distances(fromAny, fromAdmitting);
    }

    private boolean isWithin(Entity entity, double radius) {
        boolean isWithin = radius == Double.POSITIVE_INFINITY || entity.access.isAlwaysVisible();
        for (int i = 0; i < eyes.size() && !isWithin; i++) {
            isWithin = eyes.get(i).hasCentreWithin(entity, radius);
        }
        return isWithin;
    }

    /** Takes an entity within an eye's wider radius. Says whether it is in view, unless another eye has said so already. */
    private boolean note(Entity entity, boolean isNear, long tick) {
        if (!entity.isAllowedTo(this)) {
            return false;
        }
        Visit visit = visitsByIndex[Entity.indexOf(entity.key)];

        if (visit == null || visit.key != entity.key || visit.lastTick < tick - 1) {
            if (!isNear) {
                return false;
            }
            visit = new Visit(entity.key, tick);
            everSeen.add(entity.key);
            visitsByIndex[Entity.indexOf(entity.key)] = visit;
        }
        boolean isNews = visit.lastTick != tick;
        visit.lastTick = tick;
        visit.lastNearTick = isNear ? tick : visit.lastNearTick;
        return isNews;
    }

    @Override
    public Observer observeSphere(double x, double y, double enterRadius, double leaveRadius) {
        Eye eye = open(real.observeSphere(x, y, enterRadius, leaveRadius));
        eye.x = x;
        eye.y = y;
        eye.enterMetres = enterRadius;
        eye.leaveMetres = leaveRadius;
        return eye;
    }

    @Override
    public Observer observeRegion(double minX, double minY, double maxX, double maxY) {
        Eye eye = open(real.observeRegion(minX, minY, maxX, maxY));
        eye.region = new Region(minX, minY, maxX, maxY);
        eye.x = (minX + maxX) / 2;
        eye.y = (minY + maxY) / 2;
        return eye;
    }

    @Override
    public Observer observeAll() {
        Eye eye = open(real.observeAll());
        eye.x = (world.space.x().min() + world.space.x().max()) / 2;
        eye.y = (world.space.y().min() + world.space.y().max()) / 2;
        return eye;
    }

    @Override
    public void setDistanceTiers(double nearRadius, double farRadius) {
        real.setDistanceTiers(nearRadius, farRadius);
        nearMetres = nearRadius;
        farMetres = farRadius;
    }

    private Eye open(Observer observer) {
        Eye eye = new Eye(observer);
        if (observer.isActive()) {
            eyes.add(eye);
        }
        return eye;
    }

    @Override
    public void setTeams(long newTeams) {
        real.setTeams(newTeams);
        teams = newTeams;
    }

    @Override
    public long teams() {
        return teams;
    }

    @Override
    public void moveTo(Room next) {
        room = (NotedScene) next;
        real.moveTo(room.real);
    }

    @Override
    public NotedScene room() {
        return room;
    }

    @Override
    public void send(EventType type, Object... values) {
        real.send(type, values);
        world.post(type, values, this::equals);
    }

    @Override
    public Admission defer() {
        Admission admission = real.defer();
        world.present.remove(this);
        return new Admission() {
            @Override
            public void accept(Runnable setUp) {
                admission.accept(() -> {
                    world.present.add(Viewer.this);
                    setUp.run();
                });
            }

            @Override
            public void refuse(String reason) {
                admission.refuse(reason);
            }
        };
    }

    @Override
    public long id() {
        return real.id();
    }

    @Override
    public InetSocketAddress address() {
        return real.address();
    }

    @Override
    public Optional<Duration> roundTrip() {
        return real.roundTrip();
    }

    @Override
    public String name() {
        return real.name();
    }

    @Override
    public String login() {
        return real.login();
    }

    @Override
    public String label() {
        return real.label();
    }

    @Override
    public void setLabel(String label) {
        real.setLabel(label);
    }

    @Override
    public void setAvatar(long key) {
        throw new UnsupportedOperationException("The oracle tells sessions apart by their avatars");
    }

    @Override
    public long avatar() {
        return real.avatar();
    }

    @Override
    public void attach(Object state) {
        real.attach(state);
    }

    @Override
    public <T> T attachment(Class<T> type) {
        return real.attachment(type);
    }

    @Override
    public void refuse(String reason) {
        real.refuse(reason);
    }

    private record Region(double minX, double minY, double maxX, double maxY) {
        boolean holds(Entity entity) {
            return entity.x >= minX && entity.x <= maxX && entity.y >= minY && entity.y <= maxY;
        }
    }

    /** One observer. Only a sphere may move. */
    private final class Eye implements Observer {
        private final Observer observer;
        private double x;
        private double y;
        private double enterMetres = Double.POSITIVE_INFINITY;
        private double leaveMetres = Double.POSITIVE_INFINITY;
        private Region region;
        private long followed = -1;

        Eye(Observer observer) {
            this.observer = observer;
        }

        boolean sees(Entity entity, double radius) {
            return region != null ? region.holds(entity) : hasCentreWithin(entity, radius);
        }

        boolean hasCentreWithin(Entity entity, double radius) {
            double dx = entity.x - x;
            double dy = entity.y - y;
            return dx * dx + dy * dy <= radius * radius;
        }

        boolean hears(double fromX, double fromY, double radius) {
            double dx = fromX - (region == null ? x : Math.max(region.minX(), Math.min(region.maxX(), fromX)));
            double dy = fromY - (region == null ? y : Math.max(region.minY(), Math.min(region.maxY(), fromY)));
            return (region == null && leaveMetres == Double.POSITIVE_INFINITY) || dx * dx + dy * dy <= radius * radius;
        }

        void keepUp() {
            Entity entity = world.find(followed);
            if (entity != null) {
                x = entity.x;
                y = entity.y;
            }
        }

        @Override
        public void moveTo(double newX, double newY) {
            observer.moveTo(newX, newY);
            x = newX;
            y = newY;
            followed = -1;
        }

        @Override
        public void follow(long key) {
            observer.follow(key);
            followed = key;
        }

        @Override
        public void remove() {
            observer.remove();
            eyes.remove(this);
        }

        @Override
        public boolean isActive() {
            return observer.isActive();
        }
    }
}
