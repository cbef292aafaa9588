package plaza.engine.internal.session;

import plaza.engine.internal.wire.Echo;

/**
 * A client that has said HELLO and awaits its welcome.
 *
 * @param features those that it offers
 * @param echo the times of its latest HELLO
 */
record Applicant(PendingConnection pending, AppSession session, long features, Echo echo) {}
