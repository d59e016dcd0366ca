<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.trinoraster</groupId>
        <artifactId>services</artifactId>
        <version>1</version>
    </parent>

    <artifactId>unity-catalog</artifactId>

    <dependencies>
        <dependency>
            <groupId>com.linecorp.armeria</groupId>
            <artifactId>armeria</artifactId>
            <version>1.36.0</version>
        </dependency>

        <dependency>
            <groupId>com.linecorp.armeria</groupId>
            <artifactId>armeria-prometheus1</artifactId>
            <version>1.36.0</version>
        </dependency>

        <dependency>
            <groupId>io.unitycatalog</groupId>
            <artifactId>unitycatalog-server</artifactId>
            <version>0.8.0</version>
        </dependency>
    </dependencies>
</project>
