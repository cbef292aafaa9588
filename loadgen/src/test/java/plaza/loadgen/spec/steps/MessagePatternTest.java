package plaza.loadgen.spec.steps;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import plaza.loadgen.api.Message;
import plaza.loadgen.spec.document.Documents;
import plaza.loadgen.spec.document.Node;
import plaza.loadgen.spec.template.TreeTemplate;
import plaza.loadgen.spec.template.Values;

class MessagePatternTest {
    private static final Values SEVEN = name -> 7L;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {type: moved}             | {"type": "moved", "x": 1}          | true
            {type: moved}             | {"type": "Moved"}                  | false
            {type: moved}             | ["moved"]                          | false
            {a: {b: 1}}               | {"a": {"b": 1.0, "c": 2}}          | true
            {a: {b: 1}}               | {"a": {"b": "1"}}                  | false
            {a: {b: 1}}               | {"a": 1}                           | false
            {args: [{id: '${seq}'}]}  | {"args": [{"id": 7, "x": 0}, 2]}   | true
            {args: [1, 2]}            | {"args": [1]}                      | false
            {id: '${seq}'}            | {"id": 8}                          | false
            {id: '${seq}'}            | {}                                 | false
            {id: '${seq:text}'}       | {"id": "7"}                        | true
            {id: 'r-${seq}'}          | {"id": "r-7"}                      | true
            {id: 9007199254740993}    | {"id": 9007199254740992}           | false
            {error: null}             | {"error": null}                    | true
            {error: null}             | {}                                 | false
            {ok: true}                | {"ok": "true"}                     | false
            {data: {}}                | {"data": {"a": 1}}                 | true
            {data: []}                | {"data": {}}                       | false
            {}                        | "anything"                         | true
            pong                      | "pong"                             | true
            """)
    void aMessageMatchesIfItHasThePatternsFields(String pattern, String json, boolean matches) throws IOException {
        Node node = Documents.parse("await: " + pattern, Path.of("steps.yaml")).get("await");
        Message message = Message.of(new ObjectMapper().readValue(json, Object.class));

        assertThat(new MessagePattern(TreeTemplate.read(node, (name, place) -> {})).matches(message, SEVEN))
                .isEqualTo(matches);
    }
}
