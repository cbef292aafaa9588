package plaza.engine.internal.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import plaza.engine.internal.stats.Stat;
import plaza.engine.internal.watchdog.WorldCall;
import plaza.engine.internal.wire.Close;
import plaza.engine.internal.wire.Echo;
import plaza.engine.internal.wire.Hello;

/** Answers each HELLO: with a new session, a resumed one or a refusal, at once or when the application has decided. */
final class Admissions {
    private record Deferred(Applicant applicant, DeferredLogin login, long deadlineTick) {}

    final HandshakeQueue handshakes;
    volatile boolean isDraining;

    private final SessionContext context;
    private final TickTime now;
    private final ConnectionRegistry registry;
    private final AppSessions sessions;
    private final WorldFaultLog faults;
    private final HandshakeQueue.HelloHandler helloHandler = this::onHello;
    /** Each holds a seat, so {@code MaxSessions} bounds them. */
    private final Queue<Deferred> deferred = new ArrayDeque<>();

    Admissions(SessionContext context, TickTime now, ConnectionRegistry registry, WorldFaultLog faults) {
        this.context = context;
        this.now = now;
        this.registry = registry;
        this.sessions = registry.sessions;
        this.faults = faults;
        handshakes = new HandshakeQueue(context, registry.closedLog);
    }

    void serve(PendingInput input) {
        for (int left = deferred.size(); left > 0; left--) {
            Deferred next = deferred.remove();
            if (!settle(next, input)) {
                deferred.add(next);
            }
        }
        handshakes.serve(now.tick, input, helloHandler);
    }

    int deferredCount() {
        return deferred.size();
    }

    void closeAll(Close close) {
        while (!deferred.isEmpty()) {
            abandon(deferred.remove().applicant(), close);
        }
        handshakes.closeAll(close);
    }

    private void onHello(PendingConnection pending, Hello hello, PendingInput input) {
        AppSession returning = sessions.find(hello.resumeToken());
        Close refusal = checkClient(hello);
        if (refusal == null) {
            refusal = returning != null ? checkReturn(returning) : checkJoin();
        }
        if (refusal != null) {
            refuse(pending, refusal);
        } else if (returning != null) {
            resume(new Applicant(pending, returning, hello.features(), input.echoInto(new Echo())));
        } else {
            AppSession session = new AppSession(hello, pending.link().address(), context, sessions);
            join(new Applicant(pending, session, hello.features(), input.echoInto(new Echo())));
        }
    }

    private @Nullable Close checkClient(Hello hello) {
        String token = context.accessToken();
        if (!token.isEmpty() && !MessageDigest.isEqual(hello.token().getBytes(UTF_8), token.getBytes(UTF_8))) {
            return new Close(
                    Close.REFUSED,
                    hello.token().isEmpty() ? "the server needs a token, and none was given" : "the token is wrong");
        }
        return (context.format().features() & ~hello.features()) == 0
                ? null
                : new Close(
                        Close.REFUSED, "this client is too old for this world: update it to one newer than plaza 1.0");
    }

    private @Nullable Close checkJoin() {
        return isDraining
                ? new Close(Close.TRY_AGAIN_LATER, "the server is draining, and admits nobody new")
                : registry.checkCapacity();
    }

    private @Nullable Close checkReturn(AppSession session) {
        if (session.connection != null) {
            // The client has given that connection up before the server noticed. Nobody may reconnect from it.
            registry.close(session.connection, new Close(Close.NORMAL, "resumed on another connection"), true);
        }
        // A refusal is from this very tick, and the session has left or is about to.
        return session.refusal != null ? new Close(Close.POLICY, session.refusal) : registry.checkCapacity();
    }

    private void resume(Applicant applicant) {
        AppSession session = applicant.session();
        session.address = applicant.pending().link().address();
        Close refusal = ask("resumed", () -> context.world().resumed(session.room(), session), session, Close.POLICY);
        if (refusal == null) {
            registry.open(applicant, true);
        } else {
            refuse(applicant.pending(), refusal);
        }
    }

    private void join(Applicant applicant) {
        AppSession session = applicant.session();
        Close refusal = ask("admit", () -> context.world().admit(session.room(), session), session, Close.REFUSED);
        if (refusal == null && session.deferredLogin != null) {
            session.startWaiting();
            registry.takeSeat();
            deferred.add(new Deferred(
                    applicant,
                    session.deferredLogin,
                    now.tick + context.policy().loginTicks()));
            context.counters().add(Stat.LOGINS_DEFERRED);
        } else {
            conclude(applicant, refusal);
        }
    }

    /** Ends a deferred login if its time has come, and says whether it has. */
    private boolean settle(Deferred waiting, PendingInput input) {
        Applicant applicant = waiting.applicant();
        AppSession session = applicant.session();
        if (applicant.pending().inbox().collect(input)) {
            if (input.ending != null) {
                abandon(applicant, input.ending);
                return true;
            }
            if (input.hasEcho) {
                input.echoInto(applicant.echo());
            }
        }
        CompletableFuture<Runnable> answer = waiting.login().answer;
        Close refusal;
        if (session.refusal != null) {
            refusal = new Close(Close.REFUSED, session.refusal);
        } else if (context.logins().isDue(session, answer, now.scheduledMicros * 1000) && answer.isDone()) {
            session.admit();
            refusal = ask("admit", () -> WorldCall.run(answer.join()), session, Close.REFUSED);
        } else if (now.tick >= waiting.deadlineTick()) {
            context.counters().add(Stat.LOGINS_TIMED_OUT);
            refusal =
                    new Close(Close.REFUSED, "the login was not answered within " + SessionPolicy.LOGIN_SECONDS + " s");
        } else {
            return false;
        }
        registry.freeSeat();
        conclude(applicant, refusal);
        return true;
    }

    private void conclude(Applicant applicant, @Nullable Close refusal) {
        if (refusal == null) {
            applicant.session().admit();
            registry.open(applicant, false);
        } else {
            sessions.discard(applicant.session());
            refuse(applicant.pending(), refusal);
        }
    }

    private void abandon(Applicant applicant, Close close) {
        registry.freeSeat();
        sessions.discard(applicant.session());
        handshakes.turnAway(applicant.pending(), close);
    }

    /** Calls the application, and gives the close that its throw or its refusal has earned the session, if any. */
    private @Nullable Close ask(String hook, Runnable call, AppSession session, int refusalCode) {
        try {
            call.run();
        } catch (Throwable e) {
            return faults.report(hook, e);
        }
        return session.refusal == null ? null : new Close(refusalCode, session.refusal);
    }

    private void refuse(PendingConnection pending, Close close) {
        context.counters().add(Stat.SESSIONS_REFUSED);
        handshakes.turnAway(pending, close);
    }
}
