package plaza.engine.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import plaza.engine.catalog.Catalog;
import plaza.engine.catalog.EntityType;
import plaza.engine.catalog.Schema;
import plaza.engine.catalog.Space;

class CatalogCodecTest {
    @Test
    void aCatalogWhoseFramesHoldNothingIsRefused() {
        Schema schema = Schema.of("rocks", Space.of(0, 0, 100, 100, 0.1), EntityType.of("rock"));
        assertThat(CatalogCodec.read(CatalogCodec.write(new Catalog(schema, 1, 1024, 1)))
                        .catalog()
                        .frameBytes())
                .isOne();

        assertThatThrownBy(() -> CatalogCodec.read(CatalogCodec.write(new Catalog(schema, 0, 1024, 1))))
                .isInstanceOf(WireException.class)
                .hasMessageContaining("frame size");
    }
}
