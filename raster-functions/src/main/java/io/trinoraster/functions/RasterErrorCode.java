package io.trinoraster.functions;

import io.trino.spi.ErrorCode;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.ErrorType;

import static io.trino.spi.ErrorType.EXTERNAL;
import static io.trino.spi.ErrorType.INSUFFICIENT_RESOURCES;
import static io.trino.spi.ErrorType.USER_ERROR;

public enum RasterErrorCode
        implements ErrorCodeSupplier
{
    RASTER_TOO_LARGE(0, USER_ERROR),
    RASTER_MEMORY_EXCEEDED(1, INSUFFICIENT_RESOURCES),
    RASTER_READ_FAILED(2, EXTERNAL),
    RASTER_BAD_DATA(3, EXTERNAL),
    RASTER_WRITE_FAILED(4, EXTERNAL);

    private static final int FIRST_CODE = 0x7253_0000;

    private final ErrorCode errorCode;

    RasterErrorCode(int code, ErrorType type)
    {
        errorCode = new ErrorCode(FIRST_CODE + code, name(), type);
    }

    @Override
    public ErrorCode toErrorCode()
    {
        return errorCode;
    }
}
