<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.trinoraster</groupId>
        <artifactId>distribution</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>plugin-zip</artifactId>
    <packaging>pom</packaging>
    <description>The plugin's zip, and the add-on with Snowflake's driver</description>

    <properties>
        <plugin.name>trino-raster</plugin.name>
    </properties>

    <dependencies>
        <dependency>
            <groupId>io.trinoraster</groupId>
            <artifactId>unity-federation</artifactId>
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
                <executions>
                    <execution>
                        <id>repack</id>
                        <goals>
                            <goal>single</goal>
                        </goals>
                        <phase>prepare-package</phase>
                        <configuration>
                            <finalName>repacked</finalName>
                            <outputDirectory>${project.build.directory}/repacked</outputDirectory>
                            <descriptors>
                                <descriptor>${project.basedir}/parquet.xml</descriptor>
                                <descriptor>${project.basedir}/rocksdb.xml</descriptor>
                            </descriptors>
                        </configuration>
                    </execution>
                    <execution>
                        <id>repack-snowflake</id>
                        <goals>
                            <goal>single</goal>
                        </goals>
                        <phase>prepare-package</phase>
                        <configuration>
                            <finalName>repacked</finalName>
                            <descriptors>
                                <descriptor>${project.basedir}/snowflake.xml</descriptor>
                            </descriptors>
                        </configuration>
                    </execution>
                    <execution>
                        <id>snowflake-zip</id>
                        <goals>
                            <goal>single</goal>
                        </goals>
                        <phase>package</phase>
                        <configuration>
                            <finalName>${plugin.name}-snowflake-${project.version}-trino-${dep.trino.version}</finalName>
                            <outputDirectory>${project.basedir}/../target</outputDirectory>
                            <appendAssemblyId>false</appendAssemblyId>
                            <descriptors>
                                <descriptor>${project.basedir}/snowflake-add-on.xml</descriptor>
                            </descriptors>
                        </configuration>
                    </execution>
                </executions>
            </plugin>
        </plugins>
    </build>
</project>
