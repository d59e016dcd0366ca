package io.trinoraster.unity.catalog;

import io.trino.spi.ErrorCode;
import io.trino.spi.ErrorCodeSupplier;
import io.trino.spi.ErrorType;

import static io.trino.spi.ErrorType.EXTERNAL;
import static io.trino.spi.ErrorType.USER_ERROR;

public enum UnityErrorCode
        implements ErrorCodeSupplier
{
    UNITY_CATALOG_ERROR(0, EXTERNAL),
    UNITY_SIGN_IN_FAILED(1, EXTERNAL),
    DELTA_READ_ERROR(2, EXTERNAL),
    DELTA_WRITE_ERROR(3, EXTERNAL),
    DELTA_TOO_MANY_PARTITIONS(4, USER_ERROR);

    private final ErrorCode errorCode;

    UnityErrorCode(int code, ErrorType type)
    {
        errorCode = new ErrorCode(0x0A55_0000 + code, name(), type);
    }

    @Override
    public ErrorCode toErrorCode()
    {
        return errorCode;
    }
}
