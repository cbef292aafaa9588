package plaza.engine.frame;

import plaza.engine.options.EngineOptions;
import plaza.engine.projection.ProjectionStage;
import plaza.engine.wire.RecordFormat;
import plaza.engine.world.EntityStore;

/** What frames are assembled from. */
public record FrameSources(
        EntityStore store, ProjectionStage projection, RecordFormat format, EngineOptions options, FramePool pool) {}
