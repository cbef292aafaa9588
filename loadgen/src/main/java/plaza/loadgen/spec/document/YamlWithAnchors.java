package plaza.loadgen.spec.document;

import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.Reader;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.NodeEvent;

/** Makes parsers whose object id is the current value's anchor. Jackson's own leave out that of a single value. */
final class YamlWithAnchors extends YAMLFactory {
    private static final long serialVersionUID = 1L;

    @Override
    protected YAMLParser _createParser(Reader text, IOContext context) {
        return new YAMLParser(context, _parserFeatures, _yamlParserFeatures, _loaderOptions, _objectCodec, text) {
            @Override
            public @Nullable String getObjectId() {
                return _lastEvent instanceof NodeEvent node ? node.getAnchor() : null;
            }
        };
    }
}
