# Run "mvn package" first, and build in this folder. Trino's image has the geospatial plugin, so the geometry stand-in stays out.
FROM eclipse-temurin:25-jdk AS unpacked
WORKDIR /unpacked
COPY target/trino-raster-[0-9]*-trino-483.zip plugin.zip
RUN jar --extract --file plugin.zip && mv trino-raster-* raster

FROM trinodb/trino:483
COPY --from=unpacked --chown=trino:trino /unpacked/raster /usr/lib/trino/plugin/raster
# What docs/installing.md asks of every node
RUN printf '%s\n' '' \
        'memory.heap-headroom-per-node=50%' \
        'exchange.http-client.max-response-content-length=1536MB' \
        'spill-enabled=true' \
        'spiller-spill-path=/data/trino/spill' \
    >> /etc/trino/config.properties
