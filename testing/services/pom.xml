<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <groupId>io.trinoraster</groupId>
    <artifactId>services</artifactId>
    <version>1</version>
    <packaging>pom</packaging>
    <description>Classpaths of other programs. They stand outside the build, so each is downloaded only when it is first used.</description>

    <build>
        <defaultGoal>initialize dependency:build-classpath</defaultGoal>
        <plugins>
            <plugin>
                <artifactId>maven-dependency-plugin</artifactId>
                <version>3.8.1</version>
                <configuration>
                    <includeScope>runtime</includeScope>
                    <outputFile>${project.build.directory}/runtime.classpath</outputFile>
                    <regenerateFile>true</regenerateFile>
                </configuration>
            </plugin>
        </plugins>
    </build>
</project>
