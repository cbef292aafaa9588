package plaza.loadgen.spec.endpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;
import plaza.engine.text.InputException;
import plaza.loadgen.spec.document.TextFiles;

/** Which certificates the generator believes: the JVM's own, or those of a file. Either way it checks the server's name. */
public final class Trust {
    private static final long MAX_FILE_BYTES = 4 << 20;

    private final @Nullable Path caFile;
    private @Nullable SSLContext context;

    private Trust(@Nullable Path caFile) {
        this.caFile = caFile;
    }

    /** Reads the file now, if there is one, so that a mistake in it is found before the run. */
    public static Trust of(@Nullable Path caFile) {
        Trust trust = new Trust(caFile);
        if (caFile != null) {
            trust.context();
        }
        return trust;
    }

    public synchronized SSLContext context() {
        if (context == null) {
            try {
                context = caFile == null ? SSLContext.getDefault() : trusting(caFile);
            } catch (GeneralSecurityException | IOException e) {
                throw new InputException(
                        caFile + " has no certificate that can be read. Give a PEM file (BEGIN CERTIFICATE).", e);
            }
        }
        return context;
    }

    public SslHandler newHandler(Target target) {
        SSLEngine engine = context().createSSLEngine(target.host().replaceAll("^\\[|]$", ""), target.port());
        engine.setUseClientMode(true);
        SSLParameters parameters = engine.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        engine.setSSLParameters(parameters);
        return new SslHandler(engine);
    }

    private static SSLContext trusting(Path file) throws GeneralSecurityException, IOException {
        InputStream pem =
                new ByteArrayInputStream(TextFiles.read(file, MAX_FILE_BYTES).getBytes(UTF_8));
        X509Certificate[] authorities = CertificateFactory.getInstance("X.509")
                .generateCertificates(pem)
                .toArray(X509Certificate[]::new);
        if (authorities.length == 0) {
            throw new CertificateException("empty");
        }
        SslContextBuilder client =
                SslContextBuilder.forClient().sslProvider(SslProvider.JDK).trustManager(authorities);
        return ((JdkSslContext) client.build()).context();
    }
}
