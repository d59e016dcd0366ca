package io.trinoraster.unity.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableMap;
import io.trino.filesystem.Location;
import io.trino.spi.TrinoException;
import io.trinoraster.unity.catalog.Renewing.Lease;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;

import static io.trino.filesystem.azure.AzureFileSystemConstants.EXTRA_CREDENTIALS_AZURE_SAS_TOKEN_PREFIX;
import static io.trino.filesystem.gcs.GcsFileSystemConstants.EXTRA_CREDENTIALS_GCS_OAUTH_TOKEN_EXPIRES_AT_PROPERTY;
import static io.trino.filesystem.gcs.GcsFileSystemConstants.EXTRA_CREDENTIALS_GCS_OAUTH_TOKEN_PROPERTY;
import static io.trino.filesystem.s3.S3FileSystemConstants.EXTRA_CREDENTIALS_ACCESS_KEY_PROPERTY;
import static io.trino.filesystem.s3.S3FileSystemConstants.EXTRA_CREDENTIALS_SECRET_KEY_PROPERTY;
import static io.trino.filesystem.s3.S3FileSystemConstants.EXTRA_CREDENTIALS_SESSION_TOKEN_PROPERTY;
import static io.trino.spi.StandardErrorCode.NOT_SUPPORTED;
import static io.trinoraster.unity.catalog.UnityErrorCode.UNITY_CATALOG_ERROR;

/**
 * Turns the catalog's temporary credentials into the extra credentials that Trino's file systems take.
 */
final class VendedCredentials
{
    private VendedCredentials() {}

    static Lease<Map<String, String>> fromJson(JsonNode answer, Location location)
    {
        Optional<Instant> expiry = Optional.of(answer.path("expiration_time")).filter(JsonNode::isNumber).map(time -> Instant.ofEpochMilli(time.asLong()));
        ImmutableMap.Builder<String, String> credentials = ImmutableMap.builder();
        // Never fall back on the node's own cloud identity, which may reach more than the catalog grants
        switch (location.scheme().orElse("")) {
            case "s3", "s3a", "s3n" -> credentials
                    .put(EXTRA_CREDENTIALS_ACCESS_KEY_PROPERTY, secret(answer, "/aws_temp_credentials/access_key_id", location))
                    .put(EXTRA_CREDENTIALS_SECRET_KEY_PROPERTY, secret(answer, "/aws_temp_credentials/secret_access_key", location))
                    .put(EXTRA_CREDENTIALS_SESSION_TOKEN_PROPERTY, secret(answer, "/aws_temp_credentials/session_token", location));
            case "abfs", "abfss", "wasb", "wasbs" -> {
                String account = location.host().orElse("").replaceFirst("\\..*", "");
                credentials.put(EXTRA_CREDENTIALS_AZURE_SAS_TOKEN_PREFIX + account, secret(answer, "/azure_user_delegation_sas/sas_token", location));
            }
            case "gs" -> {
                credentials.put(EXTRA_CREDENTIALS_GCS_OAUTH_TOKEN_PROPERTY, secret(answer, "/gcp_oauth_token/oauth_token", location));
                expiry.ifPresent(time -> credentials.put(EXTRA_CREDENTIALS_GCS_OAUTH_TOKEN_EXPIRES_AT_PROPERTY, Long.toString(time.toEpochMilli())));
            }
            case "file" -> {}
            default -> throw new TrinoException(NOT_SUPPORTED, "Location is not on S3, Azure, GCS or a local disk: " + location);
        }
        return new Lease<>(credentials.buildOrThrow(), expiry);
    }

    private static String secret(JsonNode answer, String pointer, Location location)
    {
        JsonNode value = answer.at(pointer);
        if (!value.isTextual()) {
            throw new TrinoException(UNITY_CATALOG_ERROR, "Unity Catalog's credentials for %s lack %s".formatted(location, pointer.substring(1)));
        }
        return value.asText();
    }
}
