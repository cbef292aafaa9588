package plaza.engine.internal.session;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import plaza.engine.api.Admission;

/** The application's answer to one login, on its way from any thread to the tick. */
final class DeferredLogin implements Admission {
    final CompletableFuture<Runnable> answer = new CompletableFuture<>();

    private final AppSession session;
    private final TickThread tickThread;

    DeferredLogin(AppSession session, TickThread tickThread) {
        this.session = session;
        this.tickThread = tickThread;
    }

    @Override
    public void accept(Runnable setUp) {
        requireNonNull(setUp, "accept() needs the code that sets the session up.");
        tickThread.noteDecision();
        answer.complete(setUp);
    }

    @Override
    public void refuse(String reason) {
        accept(() -> session.refuse(reason));
    }
}
