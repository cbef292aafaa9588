package plaza.engine.internal.frame;

import plaza.engine.internal.projection.ProjectionStage;
import plaza.engine.internal.store.EntityStore;
import plaza.engine.internal.wire.RecordFormat;
import plaza.engine.options.EngineOptions;

/** What frames are assembled from. */
public record FrameSources(
        EntityStore store, ProjectionStage projection, RecordFormat format, EngineOptions options, FramePool pool) {}
