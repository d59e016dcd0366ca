# Run "mvn package" first. Trino's image has the geospatial plugin, so the geometry stand-in stays out.
FROM eclipse-temurin:25-jdk AS unpacked
WORKDIR /unpacked
COPY unity-federation/target/trino-raster-*-trino-483.zip plugin.zip
RUN jar --extract --file plugin.zip && mv trino-raster-* raster

FROM trinodb/trino:483
COPY --from=unpacked --chown=trino:trino /unpacked/raster /usr/lib/trino/plugin/raster
