package plaza.engine.internal.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;
import plaza.engine.text.InputException;

/** Which certificates a client believes: the JVM's own, or those of a file. Either way it checks the server's name. */
public final class Trust {
    /** The most that a file of certificates may hold. */
    public static final int MAX_FILE_BYTES = 4 << 20;

    private record Tls(SSLContext context, X509TrustManager authorities, HostnameVerifier names) {}

    private final AtomicInteger clients = new AtomicInteger();
    private @Nullable Tls tls;

    private Trust(@Nullable Tls tls) {
        this.tls = tls;
    }

    /** The JVM's own certificates, which are read when they are first needed. */
    public static Trust usual() {
        return new Trust(null);
    }

    /** The certificates in the text of a file, and no others. Throws {@link InputException} if it has none. */
    public static Trust of(Path file, String pem) {
        try {
            return new Trust(trusting(certificatesIn(pem)));
        } catch (GeneralSecurityException | IOException e) {
            throw new InputException(
                    file + " has no certificate that can be read. Give a PEM file (BEGIN CERTIFICATE).", e);
        }
    }

    /**
     * Gives the TLS engines of one client, which resume that client's sessions and no other's. They check the
     * certificate's chain, and leave its name to {@link #isFor}.
     */
    public Supplier<SSLEngine> newClient(String host) {
        // The JDK uses an engine's port only to file its sessions under, so this costs less than a context each.
        int sessionKey = clients.incrementAndGet();
        return () -> {
            SSLEngine engine = tls().context().createSSLEngine(host, sessionKey);
            engine.setUseClientMode(true);
            return engine;
        };
    }

    /** Has an HTTP client believe the same certificates. */
    public OkHttpClient.Builder applyTo(OkHttpClient.Builder client) {
        return client.sslSocketFactory(tls().context().getSocketFactory(), tls().authorities())
                .hostnameVerifier(this::isFor);
    }

    /** Whether the server's certificate names this host. The JDK's own check refuses any host with an underscore. */
    public boolean isFor(String host, SSLSession session) {
        try {
            return tls().names().verify(host, session)
                    || hasCommonName((X509Certificate) session.getPeerCertificates()[0], host);
        } catch (SSLPeerUnverifiedException | CertificateParsingException | InvalidNameException unnamed) {
            return false;
        }
    }

    /** The reason to give when {@link #isFor} says no. */
    public static String notFor(String host) {
        return host + " is not among its certificate's alternative names";
    }

    /** A certificate that was made by hand often has no other name. */
    private static boolean hasCommonName(X509Certificate certificate, String host)
            throws CertificateParsingException, InvalidNameException {
        List<String> fitting = List.of("cn=" + host, "cn=" + host.replaceFirst("^[^.]+\\.", "*."));
        return certificate.getSubjectAlternativeNames() == null
                && new LdapName(certificate.getSubjectX500Principal().getName())
                        .getRdns().stream()
                                .anyMatch(
                                        part -> fitting.contains(part.toString().toLowerCase(Locale.ROOT)));
    }

    private synchronized Tls tls() {
        if (tls == null) {
            try {
                tls = trusting(null);
            } catch (GeneralSecurityException e) {
                throw new InputException("The JVM's certificates cannot be read. Check javax.net.ssl.trustStore.", e);
            }
        }
        return tls;
    }

    private static Tls trusting(@Nullable KeyStore certificates) throws GeneralSecurityException {
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(certificates);
        X509TrustManager authorities = (X509TrustManager) factory.getTrustManagers()[0];
        SSLContext context = certificates == null ? SSLContext.getDefault() : SSLContext.getInstance("TLS");
        if (certificates != null) {
            context.init(null, factory.getTrustManagers(), null);
        }
        OkHttpClient usual = new OkHttpClient.Builder()
                .sslSocketFactory(context.getSocketFactory(), authorities)
                .build();
        return new Tls(context, authorities, usual.hostnameVerifier());
    }

    private static KeyStore certificatesIn(String text) throws GeneralSecurityException, IOException {
        InputStream pem = new ByteArrayInputStream(text.getBytes(UTF_8));
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (Certificate certificate : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
            store.setCertificateEntry(Integer.toString(store.size()), certificate);
        }
        if (store.size() == 0) {
            throw new CertificateException("empty");
        }
        return store;
    }
}
