<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
    <id>plugin</id>
    <formats>
        <format>zip</format>
    </formats>
    <dependencySets>
        <dependencySet>
            <useProjectArtifact>false</useProjectArtifact>
            <outputFileNameMapping>${artifact.groupId}_${artifact.artifactId}-${artifact.version}${dashClassifier?}.${artifact.extension}</outputFileNameMapping>
            <excludes>
                <!-- An add-on -->
                <exclude>net.snowflake:snowflake-jdbc</exclude>
                <!-- target/repacked holds what is needed of these -->
                <exclude>org.apache.parquet:parquet-avro</exclude>
                <exclude>org.apache.parquet:parquet-column</exclude>
                <exclude>org.rocksdb:rocksdbjni</exclude>
                <!-- Empty jars, which only bring others along -->
                <exclude>io.grpc:grpc-context</exclude>
                <exclude>io.netty:netty-all</exclude>
                <exclude>io.netty:netty-codec</exclude>
                <!-- The server provides these, though other dependencies ask for them -->
                <exclude>com.fasterxml.jackson.core:jackson-annotations</exclude>
                <exclude>io.airlift:slice</exclude>
                <exclude>io.opentelemetry:opentelemetry-api</exclude>
                <exclude>io.opentelemetry:opentelemetry-api-incubator</exclude>
                <exclude>io.opentelemetry:opentelemetry-common</exclude>
                <exclude>io.opentelemetry:opentelemetry-context</exclude>
                <exclude>io.trino:trino-spi</exclude>
                <exclude>org.locationtech.jts:jts-core</exclude>
            </excludes>
        </dependencySet>
    </dependencySets>
    <fileSets>
        <fileSet>
            <directory>${project.build.directory}/repacked</directory>
            <outputDirectory>.</outputDirectory>
        </fileSet>
        <fileSet>
            <directory>${project.basedir}/../licenses/common</directory>
            <outputDirectory>licenses</outputDirectory>
        </fileSet>
        <fileSet>
            <directory>${project.basedir}/../licenses/${plugin.name}</directory>
            <outputDirectory>licenses</outputDirectory>
        </fileSet>
    </fileSets>
    <files>
        <file>
            <source>${project.basedir}/../../LICENSE</source>
            <outputDirectory>licenses</outputDirectory>
            <destName>Apache-2.0.txt</destName>
        </file>
        <file>
            <source>${project.build.directory}/generated-sources/license/THIRD-PARTY.txt</source>
            <outputDirectory>licenses</outputDirectory>
        </file>
    </files>
</assembly>
