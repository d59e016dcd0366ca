<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.trinoraster</groupId>
        <artifactId>distribution</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>geometry-zip</artifactId>
    <packaging>pom</packaging>
    <description>The zip of the stand-in for Trino's geospatial plugin</description>

    <properties>
        <plugin.name>trino-raster-geometry</plugin.name>
    </properties>

    <dependencies>
        <dependency>
            <groupId>io.trinoraster</groupId>
            <artifactId>geometry-plugin</artifactId>
            <version>${project.version}</version>
        </dependency>
    </dependencies>

    <build>
        <plugins>
            <plugin>
                <groupId>org.codehaus.mojo</groupId>
                <artifactId>license-maven-plugin</artifactId>
            </plugin>

            <plugin>
                <artifactId>maven-assembly-plugin</artifactId>
            </plugin>
        </plugins>
    </build>
</project>
