package plaza.loadgen.client.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.engine.internal.endpoint.Request;
import plaza.engine.internal.endpoint.RequestHeaders;
import plaza.loadgen.api.HttpReply;
import plaza.loadgen.client.link.HttpCall;

class MessageRedactorTest {
    private final MessageRedactor redactor = new MessageRedactor();

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{'password': 'pw', 'n': 1}            | {'password': '**', 'n': 1}",
                "{'é': 'é', 'Access_Token': 'abcdefgh'} | {'é': 'é', 'Access_Token': '*1******'}",
                "{'auth': {'pin': 1234, 'a': ['x', 7]}} | {'auth': {'pin': '**', 'a': ['*', 0]}}",
                "42/chat,7['in', {'apiKey': 'a\\'b'}]   | 42/chat,7['in', {'apiKey': '****'}]",
                "{'token': 'abcdefgh', 'b': 'abcdefgh!' | {'token': '*1******', 'b': '*1******!'",
                "{'author': 'abcdefgh', 'token': ''}    | {'author': 'abcdefgh', 'token': ''}"
            })
    void aFieldWithASecretsNameIsMaskedAndTheRestIsLeftAsItIs(String message, String expected) {
        assertThat(redact(message.replace('\'', '"'))).isEqualTo(expected.replace('\'', '"'));
    }

    @Test
    void aKnownSecretIsFoundHoweverJsonOrAUrlSpellsIt() {
        redactor.add("a/b \"c\"");

        assertThat(redact("a/b \"c\" a/b \\\"c\\\" a\\/b \\\"c\\\" a%2Fb+%22c%22"))
                .isEqualTo("*1***** *1******* *1******** *1***********");
    }

    @Test
    void eachPartOfAQueryAHeaderOrALoginIsASecret() {
        redactor.learn(new Request(
                "/",
                "key=as%20dfgh",
                RequestHeaders.of(Map.of("A", "Bearer abc123==", "B", "theme=dark; sid=qwerty"))));
        redactor.addWithParts("{\"user\": {\"key\": \"uvwxyz\"}}");

        assertThat(redact("as dfgh abc123== qwerty uvwxyz dark")).matches("[*\\d ]+dark");
    }

    @Test
    void aLoginsAnswerIsSecretAndAnErrorIsNot() {
        HttpCall call = new HttpCall("POST", "/login", RequestHeaders.NONE, "user=ada&pw=hunter2");
        redactor.learn(
                call, new HttpReply(200, Map.of("set-cookie", List.of("id=qwerty; Secure")), "{\"k\": \"uvwxyz\"}"));
        redactor.learn(call, new HttpReply(401, Map.of(), "{\"error\": \"who are you?\"}"));

        assertThat(redactor.redact("hunter2 qwerty uvwxyz who are you?")).matches("[*\\d ]+who are you\\?");
    }

    @Test
    void aTreeLosesItsSecretFieldsAndTheirValuesAreKnownFromThenOn() {
        assertThat(redactor.redactFields(Map.of("jwt", "abcdefgh", "list", List.of(Map.of("secret", 7, "n", 7)))))
                .isEqualTo(Map.of("jwt", "*1******", "list", List.of(Map.of("secret", "*", "n", 7))));
        assertThat(redact("abcdefgh")).isEqualTo("*1******");
    }

    @Test
    void everyByteOfEverySecretIsMaskedAndNoOtherHoweverTheyOverlap() {
        Random random = new Random(1);
        List<String> secrets = Stream.generate(() -> letters(random, 6 + random.nextInt(4)))
                .limit(12)
                .toList();
        secrets.forEach(redactor::add);
        for (int i = 0; i < 2000; i++) {
            String message = letters(random, random.nextInt(40));
            char[] expected = message.toCharArray();
            for (String secret : secrets) {
                for (int at = message.indexOf(secret); at >= 0; at = message.indexOf(secret, at + 1)) {
                    Arrays.fill(expected, at, at + secret.length(), '*');
                }
            }
            assertThat(redactor.redact(message).replaceAll("\\d", "*")).isEqualTo(new String(expected));
        }
    }

    private String redact(String text) {
        return new String(redactor.redact(text.getBytes(UTF_8), true), UTF_8);
    }

    private static String letters(Random random, int length) {
        return random.ints(length, 0, 2).mapToObj(bit -> bit == 0 ? "a" : "b").collect(Collectors.joining());
    }
}
