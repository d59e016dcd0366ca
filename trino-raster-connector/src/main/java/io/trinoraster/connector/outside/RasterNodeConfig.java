package io.trinoraster.connector.outside;

import com.google.common.collect.ImmutableList;
import io.airlift.configuration.Config;
import io.airlift.configuration.ConfigDescription;
import io.airlift.units.DataSize;
import io.airlift.units.Duration;
import io.airlift.units.MaxDataSize;
import io.airlift.units.MinDataSize;
import io.airlift.units.MinDuration;
import io.trinoraster.core.memory.HeapShare;
import io.trinoraster.core.memory.Limits;
import io.trinoraster.core.memory.MemoryBudget;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;

import java.util.List;

import static io.airlift.units.DataSize.Unit.KILOBYTE;
import static java.util.concurrent.TimeUnit.SECONDS;

/**
 * The settings in a node's {@code etc/raster.properties}, besides those of the file systems.
 */
public class RasterNodeConfig
{
    private List<String> externalLocations = ImmutableList.of();
    private List<String> writableLocations = ImmutableList.of();
    private DataSize maxValueSize = DataSize.ofBytes(Limits.DEFAULT_VALUE_BYTES);
    private DataSize functionMemory = DataSize.ofBytes(MemoryBudget.DEFAULT_BYTES);
    private DataSize cacheSize = DataSize.ofBytes(HeapShare.FILE_CACHE.bytes());
    private DataSize readAhead = DataSize.of(64, KILOBYTE);
    private int backgroundRequests = 128;
    private int stacMaxItems = 10_000;
    private Duration httpTimeout = new Duration(30, SECONDS);
    private boolean warmUpEnabled = true;

    @NotNull
    public List<String> getExternalLocations()
    {
        return externalLocations;
    }

    @Config("raster.external-locations")
    @ConfigDescription("URI prefixes under which every SQL user may read files")
    public RasterNodeConfig setExternalLocations(List<String> externalLocations)
    {
        this.externalLocations = ImmutableList.copyOf(externalLocations);
        return this;
    }

    @NotNull
    public List<String> getWritableLocations()
    {
        return writableLocations;
    }

    @Config("raster.writable-locations")
    @ConfigDescription("URI prefixes under which write_files may write")
    public RasterNodeConfig setWritableLocations(List<String> writableLocations)
    {
        this.writableLocations = ImmutableList.copyOf(writableLocations);
        return this;
    }

    @NotNull
    @MinDataSize("1kB")
    @MaxDataSize("1GB")
    public DataSize getMaxValueSize()
    {
        return maxValueSize;
    }

    @Config("raster.max-value-size")
    @ConfigDescription("Largest raster, array of tiles or file content that one value may hold")
    public RasterNodeConfig setMaxValueSize(DataSize maxValueSize)
    {
        this.maxValueSize = maxValueSize;
        return this;
    }

    @NotNull
    @MinDataSize("1MB")
    public DataSize getFunctionMemory()
    {
        return functionMemory;
    }

    @Config("raster.function-memory")
    @ConfigDescription("Working memory that the raster functions running on this node share")
    public RasterNodeConfig setFunctionMemory(DataSize functionMemory)
    {
        this.functionMemory = functionMemory;
        return this;
    }

    @NotNull
    public DataSize getCacheSize()
    {
        return cacheSize;
    }

    @Config("raster.out-db.cache-size")
    @ConfigDescription("Memory for the headers and decoded blocks of outside files")
    public RasterNodeConfig setCacheSize(DataSize cacheSize)
    {
        this.cacheSize = cacheSize;
        return this;
    }

    @NotNull
    @MinDataSize("4kB")
    @MaxDataSize("8MB")
    public DataSize getReadAhead()
    {
        return readAhead;
    }

    @Config("raster.out-db.read-ahead")
    @ConfigDescription("Least size of a range request, and the widest gap between blocks that one request spans")
    public RasterNodeConfig setReadAhead(DataSize readAhead)
    {
        this.readAhead = readAhead;
        return this;
    }

    @Min(0)
    public int getBackgroundRequests()
    {
        return backgroundRequests;
    }

    @Config("raster.out-db.background-requests")
    @ConfigDescription("Most requests that the node has under way for the blocks and files that its queries will read next")
    public RasterNodeConfig setBackgroundRequests(int backgroundRequests)
    {
        this.backgroundRequests = backgroundRequests;
        return this;
    }

    @NotNull
    @MinDuration("100ms")
    public Duration getHttpTimeout()
    {
        return httpTimeout;
    }

    @Config("raster.http.timeout")
    @ConfigDescription("Time that one request to a web server may take")
    public RasterNodeConfig setHttpTimeout(Duration httpTimeout)
    {
        this.httpTimeout = httpTimeout;
        return this;
    }

    @Min(1)
    public int getStacMaxItems()
    {
        return stacMaxItems;
    }

    @Config("raster.stac.max-items")
    @ConfigDescription("Most items that one search of a STAC API may find")
    public RasterNodeConfig setStacMaxItems(int stacMaxItems)
    {
        this.stacMaxItems = stacMaxItems;
        return this;
    }

    public boolean isWarmUpEnabled()
    {
        return warmUpEnabled;
    }

    @Config("raster.warm-up-enabled")
    @ConfigDescription("Run the raster functions for a few seconds when the node starts, so that its first queries are fast")
    public RasterNodeConfig setWarmUpEnabled(boolean warmUpEnabled)
    {
        this.warmUpEnabled = warmUpEnabled;
        return this;
    }
}
