package plaza.engine.internal.support.workers;

/** Runs every chunk of a stage once, and returns when all are done. */
public interface StageExecutor {
    /** One thread takes the chunks in turn, with no barrier. */
    StageExecutor ALONE = (chunkCount, stage) -> {
        for (int chunk = 0; chunk < chunkCount; chunk++) {
            stage.run(0, chunk);
        }
    };

    /** A stage's work. Two calls at the same time never have the same worker, so each may keep its own scratch. */
    interface Stage {
        void run(int worker, int chunk);
    }

    void run(int chunkCount, Stage stage);
}
