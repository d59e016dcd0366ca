<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.trinoraster</groupId>
        <artifactId>trino-raster-root</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>distribution</artifactId>
    <packaging>pom</packaging>
    <description>The zips that users install, which land in target/ here</description>

    <build>
        <pluginManagement>
            <plugins>
                <plugin>
                    <artifactId>maven-enforcer-plugin</artifactId>
                    <configuration>
                        <skip>true</skip>
                    </configuration>
                </plugin>

                <plugin>
                    <groupId>org.codehaus.mojo</groupId>
                    <artifactId>license-maven-plugin</artifactId>
                    <version>2.5.0</version>
                    <executions>
                        <execution>
                            <goals>
                                <goal>add-third-party</goal>
                            </goals>
                            <phase>prepare-package</phase>
                            <configuration>
                                <acceptPomPackaging>true</acceptPomPackaging>
                                <excludedScopes>test,provided</excludedScopes>
                                <excludedGroups>io.trinoraster</excludedGroups>
                            </configuration>
                        </execution>
                    </executions>
                </plugin>

                <plugin>
                    <artifactId>maven-assembly-plugin</artifactId>
                    <version>3.7.1</version>
                    <configuration>
                        <attach>false</attach>
                        <recompressZippedFiles>false</recompressZippedFiles>
                    </configuration>
                    <executions>
                        <execution>
                            <id>plugin-zip</id>
                            <goals>
                                <goal>single</goal>
                            </goals>
                            <phase>package</phase>
                            <configuration>
                                <finalName>${plugin.name}-${project.version}-trino-${dep.trino.version}</finalName>
                                <outputDirectory>${project.basedir}/../target</outputDirectory>
                                <appendAssemblyId>false</appendAssemblyId>
                                <descriptors>
                                    <descriptor>${project.basedir}/../plugin.xml</descriptor>
                                </descriptors>
                            </configuration>
                        </execution>
                    </executions>
                </plugin>
            </plugins>
        </pluginManagement>
    </build>
</project>
