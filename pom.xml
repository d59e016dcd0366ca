<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <groupId>io.trinoraster</groupId>
    <artifactId>trino-raster-root</artifactId>
    <version>0.1.0</version>
    <packaging>pom</packaging>
    <description>Rasters in Iceberg tables, for Trino</description>

    <licenses>
        <license>
            <name>Apache-2.0</name>
            <url>https://www.apache.org/licenses/LICENSE-2.0</url>
        </license>
    </licenses>

    <modules>
        <module>testing/prerequisites</module>
        <module>raster-core/geotools</module>
        <module>raster-core</module>
        <module>raster-functions</module>
        <module>spatial-pushdown</module>
        <module>trino-raster-connector</module>
        <module>unity-federation</module>
        <module>geometry-plugin</module>
        <module>distribution</module>
        <module>distribution/plugin</module>
        <module>distribution/geometry</module>
        <module>local-server/map</module>
        <module>local-server</module>
        <module>testing</module>
    </modules>

    <properties>
        <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
        <maven.compiler.release>25</maven.compiler.release>
        <!-- bin/trino-raster stress runs these -->
        <excludedGroups>long</excludedGroups>
        <dep.trino.version>483</dep.trino.version>
        <dep.twelvemonkeys.version>3.12.0</dep.twelvemonkeys.version>
    </properties>

    <dependencyManagement>
        <dependencies>
            <dependency>
                <groupId>io.trino</groupId>
                <artifactId>trino-root</artifactId>
                <version>${dep.trino.version}</version>
                <type>pom</type>
                <scope>import</scope>
            </dependency>

            <dependency>
                <groupId>org.xerial</groupId>
                <artifactId>sqlite-jdbc</artifactId>
                <version>3.50.3.0</version>
            </dependency>
        </dependencies>
    </dependencyManagement>

    <build>
        <pluginManagement>
            <plugins>
                <plugin>
                    <artifactId>maven-clean-plugin</artifactId>
                    <version>3.5.0</version>
                </plugin>

                <plugin>
                    <artifactId>maven-compiler-plugin</artifactId>
                    <version>3.14.1</version>
                    <configuration>
                        <parameters>true</parameters>
                        <proc>none</proc>
                        <compilerArgs>
                            <arg>--add-modules=jdk.incubator.vector</arg>
                            <!-- classfile and path report on other people's jars -->
                            <arg>-Xlint:all,-incubating,-classfile,-path</arg>
                            <arg>-Werror</arg>
                        </compilerArgs>
                    </configuration>
                </plugin>

                <plugin>
                    <artifactId>maven-dependency-plugin</artifactId>
                    <version>3.8.1</version>
                    <executions>
                        <execution>
                            <!-- The local server links its plugin folders from these lists, so that nothing is copied -->
                            <id>runtime-classpath</id>
                            <goals>
                                <goal>build-classpath</goal>
                            </goals>
                            <phase>none</phase>
                            <configuration>
                                <includeScope>runtime</includeScope>
                                <outputFile>${project.build.directory}/runtime.classpath</outputFile>
                            </configuration>
                        </execution>
                    </executions>
                </plugin>

                <plugin>
                    <artifactId>maven-jar-plugin</artifactId>
                    <version>3.4.2</version>
                </plugin>

                <plugin>
                    <artifactId>maven-resources-plugin</artifactId>
                    <version>3.3.1</version>
                </plugin>

                <plugin>
                    <artifactId>maven-surefire-plugin</artifactId>
                    <version>3.5.4</version>
                    <configuration>
                        <argLine>-Xmx3g --add-modules=jdk.incubator.vector --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow -Djava.awt.headless=true</argLine>
                        <includes>
                            <include>**/Test*.java</include>
                        </includes>
                        <systemPropertyVariables>
                            <trinoraster.root>${maven.multiModuleProjectDirectory}</trinoraster.root>
                        </systemPropertyVariables>
                        <environmentVariables>
                            <AWS_EC2_METADATA_DISABLED>true</AWS_EC2_METADATA_DISABLED>
                            <LC_ALL>C.UTF-8</LC_ALL>
                        </environmentVariables>
                    </configuration>
                </plugin>

                <plugin>
                    <artifactId>maven-enforcer-plugin</artifactId>
                    <version>3.5.0</version>
                    <configuration>
                        <rules>
                            <!-- Each module of the product lists the modules that it may use -->
                            <bannedDependencies>
                                <excludes>
                                    <exclude>io.trinoraster:*</exclude>
                                    <exclude>io.trino:trino-main:*:*:compile</exclude>
                                </excludes>
                                <includes>
                                    <include>io.trinoraster:test-prerequisites:*:*:test</include>
                                </includes>
                            </bannedDependencies>
                        </rules>
                    </configuration>
                    <executions>
                        <execution>
                            <id>dependency-direction</id>
                            <goals>
                                <goal>enforce</goal>
                            </goals>
                        </execution>
                    </executions>
                </plugin>
            </plugins>
        </pluginManagement>
    </build>
</project>
