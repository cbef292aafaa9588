package plaza.loadgen.run.live;

import java.io.IOException;
import java.net.InetAddress;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import okhttp3.Request;
import plaza.engine.internal.endpoint.Target;
import plaza.engine.internal.endpoint.Transport;
import plaza.engine.internal.endpoint.Trust;
import plaza.engine.internal.transport.Sockets;
import plaza.engine.text.InputException;

/** Finds out whether TLS, or the lack of it, is why no client can reach a server. */
final class TlsCheck {
    private TlsCheck() {}

    /** Makes one request over TLS, with none of the run's secrets. Throws {@link InputException} if that shows why. */
    static void check(Target target, InetAddress address, Trust trust) {
        Target secure = target.over(Transport.WSS);
        boolean wantsTls = target.transport() == Transport.WSS;
        try {
            RouteReader.clientFor(secure, address, trust)
                    .build()
                    .newCall(new Request.Builder()
                            .url(secure.route("").newBuilder().query(null).build())
                            .header("Connection", "close")
                            .build())
                    .execute()
                    .close();
        } catch (SSLException failure) {
            boolean isMisnamed = failure instanceof SSLPeerUnverifiedException;
            if (wantsTls) {
                throw untrusted(target, isMisnamed ? Trust.notFor(target.host()) : Sockets.reasonFor(failure), failure);
            }
            if (!isMisnamed && !(failure.getCause() instanceof CertificateException)) {
                return;
            }
        } catch (IOException noAnswer) {
            return;
        }
        if (!wantsTls) {
            throw new InputException("The server at " + target + " speaks TLS. Use wss://.");
        }
    }

    static InputException untrusted(Target target, String why, IOException failure) {
        return new InputException(
                "Cannot make a trusted TLS connection to " + target + ": " + why
                        + ". Check the host name, give the certificate with --ca-cert, or use ws:// for a server without TLS.",
                failure);
    }
}
