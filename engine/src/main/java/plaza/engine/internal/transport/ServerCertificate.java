package plaza.engine.internal.transport;

import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.interfaces.RSAKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.List;
import org.apache.kerby.asn1.Asn1;
import org.apache.kerby.asn1.type.Asn1Integer;
import org.apache.kerby.asn1.type.Asn1OctetString;
import org.apache.kerby.asn1.type.Asn1Sequence;
import plaza.engine.internal.support.text.PlainText;
import plaza.engine.text.InputException;

/** Reads a server's certificate chain and private key, and makes sure that they belong together. */
public final class ServerCertificate {
    private ServerCertificate() {}

    /** The two paths may name one file. Throws {@link InputException} if a client could not connect with them. */
    public static SslContext load(Path chainPath, Path keyPath) {
        PemFile chainFile = PemFile.read(chainPath);
        PemFile keyFile = keyPath.equals(chainPath) ? chainFile : PemFile.read(keyPath);
        List<X509Certificate> chain = chainIn(chainFile);
        X509Certificate own = chain.get(0);
        try {
            PrivateKey key = keyIn(keyFile, own.getPublicKey());
            if (!arePair(key, own.getPublicKey())) {
                throw new InvalidKeySpecException("The key is of another pair.");
            }
            return SslContextBuilder.forServer(key, chain).build();
        } catch (InvalidKeySpecException | IllegalArgumentException e) {
            throw new InputException(
                    "The key in %s is not the %s key of %s, the first certificate in %s. Give that certificate's whole key, and put the server's own certificate first."
                            .formatted(
                                    keyFile.name(),
                                    own.getPublicKey().getAlgorithm(),
                                    PlainText.quoted(
                                            own.getSubjectX500Principal().getName()),
                                    chainFile.name()),
                    e);
        } catch (GeneralSecurityException | IOException e) {
            throw new InputException(
                    "Cannot serve TLS with %s: %s. Use an RSA, P-256, P-384, P-521 or Ed25519 key, and follow each certificate with its issuer's."
                            .formatted(chainFile.name(), Sockets.reasonFor(e)),
                    e);
        }
    }

    private static List<X509Certificate> chainIn(PemFile file) {
        List<X509Certificate> chain = new ArrayList<>();
        for (PemFile.Block block : file.require("CERTIFICATE")) {
            try {
                chain.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(block.der())));
            } catch (CertificateException | IllegalArgumentException e) {
                throw new InputException(
                        "Certificate %s in %s is damaged. Copy it again, whole."
                                .formatted(chain.size() + 1, file.name()),
                        e);
            }
        }
        return chain;
    }

    private static PrivateKey keyIn(PemFile file, PublicKey certified) throws GeneralSecurityException, IOException {
        PemFile.Block block = file.require("PRIVATE KEY").get(0);
        if (block.isEncrypted()) {
            throw new InputException(
                    "The key in %s is encrypted, and plaza asks for no passphrase. Decrypt it with: openssl pkey -in %s -out plain-key.pem"
                            .formatted(file.name(), file.name()));
        }
        byte[] pkcs8 = switch (block.label()) {
            case "PRIVATE KEY" -> block.der();
            case "RSA PRIVATE KEY", "EC PRIVATE KEY" -> toPkcs8(block.der(), certified);
            default ->
                throw new InputException(
                        "%s holds a block labelled %s. Give a PRIVATE KEY, RSA PRIVATE KEY or EC PRIVATE KEY."
                                .formatted(file.name(), block.label()));
        };
        return KeyFactory.getInstance(certified.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
    }

    /** Java reads only PKCS#8, which is a PKCS#1 or SEC1 key behind a version and the algorithm that its public key names. */
    private static byte[] toPkcs8(byte[] key, PublicKey certified) throws IOException {
        Asn1Sequence publicKeyInfo = (Asn1Sequence) Asn1.decode(certified.getEncoded());
        Asn1Sequence privateKeyInfo = new Asn1Sequence();
        privateKeyInfo.addItem(new Asn1Integer(0));
        privateKeyInfo.addItem(publicKeyInfo.getValue().get(0));
        privateKeyInfo.addItem(new Asn1OctetString(key));
        return privateKeyInfo.encode();
    }

    private static boolean arePair(PrivateKey key, PublicKey certified) throws GeneralSecurityException {
        if (key instanceof RSAKey rsa && certified instanceof RSAKey certifiedRsa) {
            return rsa.getModulus().equals(certifiedRsa.getModulus());
        }
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "EC" -> "SHA256withECDSA";
                    case "DSA" -> "SHA256withDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        signature.update(certified.getEncoded());
        byte[] signed = signature.sign();
        signature.initVerify(certified);
        signature.update(certified.getEncoded());
        return signature.verify(signed);
    }
}
