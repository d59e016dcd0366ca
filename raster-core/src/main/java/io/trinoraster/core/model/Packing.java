package io.trinoraster.core.model;

/**
 * How a file stored a band whose values are now physical ones: each is {@code sample * scale + offset}, for a sample of this type.
 * It is only a hint. The codec checks it on every pixel, and stores the small samples where it holds.
 */
public record Packing(PixelType type, double scale, double offset) {}
