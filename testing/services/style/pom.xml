<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.trinoraster</groupId>
        <artifactId>services</artifactId>
        <version>1</version>
    </parent>

    <artifactId>style</artifactId>

    <dependencies>
        <dependency>
            <groupId>com.puppycrawl.tools</groupId>
            <artifactId>checkstyle</artifactId>
            <version>13.8.0</version>
        </dependency>

        <dependency>
            <groupId>io.airlift</groupId>
            <artifactId>airbase-policy</artifactId>
            <version>395</version>
        </dependency>

        <dependency>
            <groupId>io.airlift</groupId>
            <artifactId>airstyle-core</artifactId>
            <version>9</version>
        </dependency>
    </dependencies>
</project>
