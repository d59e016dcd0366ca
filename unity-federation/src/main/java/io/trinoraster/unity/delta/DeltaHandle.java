package io.trinoraster.unity.delta;

/**
 * Marks the handles that send a call to the Delta side of the connector.
 */
public interface DeltaHandle {}
