package plaza.loadgen.report.view;

import plaza.loadgen.report.RebuildReason;

/** What each kind of trouble means, and what to look at. */
final class Advice {
    private Advice() {}

    static String onClose(int code) {
        return switch (code) {
            case 1001 -> ": the server was shutting down.";
            case 1002, 1007 -> ": a message could not be decoded. Check that both sides run one version.";
            case 1006 -> ": the connection broke without a close. Look at the server's log and the network.";
            case 1008 -> ": the client broke a rate limit or a policy. Look at --command-rate and PingHz.";
            case 1009 -> ": a message was too large. Look at ClientMessageBytes.";
            case 1011 -> ": the server failed. Look at its log.";
            case 1013 -> ": the session stalled for too long. Look at CloseStalledAfter, OnStall and CloseParkedAfter.";
            case 4001 ->
                ": the server heard nothing from the client. Look at the link's loss, PingHz and CloseStalledAfter.";
            case 4002 -> ": HELLO came too late. Lengthen --ramp.";
            case 4003 ->
                ": the server was full, or refused the token or the login."
                        + " Look at MaxSessions, IngressPoolBudgetBytes, --token-file and --tokens.";
            default -> ".";
        };
    }

    /** Takes the frames that the server skipped for each of its three reasons. */
    static String onStalls(double lag, double socket, double pool) {
        if (lag + socket + pool == 0) {
            return "Look at CloseStalledAfter and LagSkipRttAllowanceMs.";
        }
        if (pool >= Math.max(lag, socket)) {
            return "Most frames were denied because the frame pool bound. Raise FramePoolBudgetBytes.";
        }
        String aboutPool = pool == 0 ? "; the frame pool never bound." : ".";
        return lag >= socket
                ? "Most frames were denied because acks were late" + aboutPool
                        + " Look at LagSkipRttAllowanceMs and CloseStalledAfter."
                : "Most frames were denied because sockets were full" + aboutPool
                        + " Look at --radius, --tick-rate and CloseStalledAfter.";
    }

    static String onRebuild(RebuildReason reason) {
        return switch (reason) {
            case TOO_FAR_AHEAD ->
                "a frame was far ahead of what the client was drawing. Look at its pauses and the link's delay.";
            case QUEUE_OVERFLOW ->
                "frames queued up faster than the client drew them. Look at --tick-rate and the client's pauses.";
            case BACKLOG_ON_WAKING ->
                "the client woke to more frames than it could play. One for each pause is expected; look at OnStall.";
            case KEY_DIGEST -> "the mirror held the wrong entities. Look at Recovery.";
            case VALUE_DIGEST -> "the mirror held wrong values. Look at Recovery.";
            case PARKED ->
                "the session was parked while the client slept. One for each pause is expected; look at OnStall and CloseStalledAfter.";
            case RECONNECT ->
                "the client resumed its session. One for each reconnect is expected; look at CloseStalledAfter if it was closed.";
            case SERVER -> "the server lost track of what the client holds. Look at BaselineHistory and Recovery.";
        };
    }
}
