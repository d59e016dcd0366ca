package io.trinoraster.connector.outside;

import com.google.common.primitives.Longs;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

import java.io.IOException;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Tells which version of an object S3 answered a range request from, which Trino's file system keeps to itself.
 * The S3 client finds this class through the resource {@code execution.interceptors}, and calls it on the thread that reads.
 */
public final class S3Answers
        implements ExecutionInterceptor
{
    private static final ScopedValue<AtomicReference<Version>> ANSWERED = ScopedValue.newInstance();

    record Version(long length, Instant modified) {}

    interface Read
    {
        void run()
                throws IOException;
    }

    /**
     * Empty if the read was not from S3, or its answer did not say.
     */
    static Optional<Version> versionOf(Read read)
            throws IOException
    {
        AtomicReference<Version> answered = new AtomicReference<>();
        return ScopedValue.where(ANSWERED, answered).call(() -> {
            read.run();
            return Optional.ofNullable(answered.get());
        });
    }

    @Override
    public void afterUnmarshalling(Context.AfterUnmarshalling context, ExecutionAttributes attributes)
    {
        if (ANSWERED.isBound() && context.response() instanceof GetObjectResponse response) {
            String range = response.contentRange();
            Long length = range == null ? null : Longs.tryParse(range.substring(range.indexOf('/') + 1));
            // The bytes are those of the last attempt
            ANSWERED.get().set(length == null || response.lastModified() == null ? null : new Version(length, response.lastModified()));
        }
    }
}
