package io.trinoraster.testing.benchmark;

/**
 * The parts of {@link Inputs}, each written only if a workload needs it.
 */
enum Input
{
    CHIPS,
    SCENE,
    // The slowest first, since two are written at a time
    JP2,
    SEASON,
    CUBE;

    boolean isWrittenByGdal()
    {
        return this != CHIPS && this != SCENE;
    }
}
