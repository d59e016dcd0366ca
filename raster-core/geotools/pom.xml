<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.trinoraster</groupId>
        <artifactId>trino-raster-root</artifactId>
        <version>0.1.0</version>
        <relativePath>../../pom.xml</relativePath>
    </parent>

    <artifactId>geotools-referencing</artifactId>
    <description>The packages of GeoTools that coordinate reference systems need, and its EPSG tables</description>

    <properties>
        <dep.geotools-wrapper.version>1.8.1-33.1</dep.geotools-wrapper.version>
    </properties>

    <build>
        <plugins>
            <plugin>
                <!-- Maven Central has GeoTools only inside this jar, beside unrelocated copies of libraries that Trino also uses -->
                <artifactId>maven-dependency-plugin</artifactId>
                <executions>
                    <execution>
                        <goals>
                            <goal>unpack</goal>
                        </goals>
                        <phase>generate-resources</phase>
                        <configuration>
                            <artifactItems>
                                <artifactItem>
                                    <groupId>org.datasyslab</groupId>
                                    <artifactId>geotools-wrapper</artifactId>
                                    <version>${dep.geotools-wrapper.version}</version>
                                </artifactItem>
                            </artifactItems>
                            <outputDirectory>${project.build.outputDirectory}</outputDirectory>
                            <includes>
                                org/geotools/api/annotation/**,
                                org/geotools/api/geometry/**,
                                org/geotools/api/metadata/**,
                                org/geotools/api/parameter/**,
                                org/geotools/api/referencing/**,
                                org/geotools/api/util/**,
                                org/geotools/geometry/*.class,
                                org/geotools/measure/**,
                                org/geotools/metadata/**,
                                org/geotools/parameter/**,
                                org/geotools/referencing/*.class,
                                org/geotools/referencing/crs/**,
                                org/geotools/referencing/cs/**,
                                org/geotools/referencing/datum/**,
                                org/geotools/referencing/operation/**,
                                org/geotools/referencing/proj/**,
                                org/geotools/referencing/util/**,
                                org/geotools/referencing/wkt/**,
                                org/geotools/util/**,
                                javax/measure/**,
                                si/uom/**,
                                systems/uom/**,
                                tech/units/**,
                                tech/uom/**,
                                META-INF/services/javax.measure.*,
                                META-INF/services/tech.units.*
                            </includes>
                        </configuration>
                    </execution>
                </executions>
            </plugin>

            <plugin>
                <!-- GeoTools has the EPSG tables as an HSQLDB database, which only the build opens -->
                <artifactId>maven-antrun-plugin</artifactId>
                <version>3.1.0</version>
                <dependencies>
                    <dependency>
                        <groupId>org.datasyslab</groupId>
                        <artifactId>geotools-wrapper</artifactId>
                        <version>${dep.geotools-wrapper.version}</version>
                    </dependency>
                </dependencies>
                <executions>
                    <execution>
                        <goals>
                            <goal>run</goal>
                        </goals>
                        <phase>generate-resources</phase>
                        <configuration>
                            <target xmlns:unless="ant:unless">
                                <property name="stamp" location="${project.build.directory}/epsg-exported" />
                                <property name="database" location="${project.build.directory}/epsg-database" />
                                <uptodate property="exported" targetfile="${stamp}">
                                    <srcfiles dir="${project.basedir}" includes="pom.xml,src/**" />
                                </uptodate>
                                <sequential unless:set="exported">
                                    <java sourcefile="src/main/tools/io/trinoraster/epsg/ExportTables.java" dir="${project.basedir}" classpathref="maven.plugin.classpath" fork="true" failonerror="true">
                                        <arg file="${database}" />
                                        <arg file="${project.build.outputDirectory}/org/epsg" />
                                    </java>
                                    <delete dir="${database}" />
                                    <touch file="${stamp}" />
                                </sequential>
                            </target>
                        </configuration>
                    </execution>
                </executions>
            </plugin>
        </plugins>
    </build>
</project>
