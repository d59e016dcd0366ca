<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
    <!-- Unpacks into the plugin's own folder -->
    <id>snowflake</id>
    <formats>
        <format>zip</format>
    </formats>
    <baseDirectory>${plugin.name}-${project.version}-trino-${dep.trino.version}</baseDirectory>
    <files>
        <file>
            <source>${project.build.directory}/repacked-snowflake-jdbc.jar</source>
        </file>
    </files>
</assembly>
