<?xml version="1.0" encoding="UTF-8"?>
<!-- Builds the container image from plaza's jars, with no Docker daemon. See docs/deploying.md. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>plaza</groupId>
  <artifactId>plaza-image</artifactId>
  <version>1.1.0</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <!-- Any Linux image with Java 17 or later on its PATH. -->
    <base>eclipse-temurin:17-jre</base>
    <image>plaza:${project.version}</image>
    <plaza.lib>${project.build.directory}/lib</plaza.lib>
  </properties>

  <build>
    <plugins>
      <plugin>
        <groupId>com.google.cloud.tools</groupId>
        <artifactId>jib-maven-plugin</artifactId>
        <version>3.5.2</version>
        <configuration>
          <from>
            <image>${base}</image>
          </from>
          <to>
            <image>${image}</image>
          </to>
          <extraDirectories>
            <paths>
              <path>
                <from>${plaza.lib}</from>
                <into>/opt/plaza/lib</into>
              </path>
            </paths>
          </extraDirectories>
          <container>
            <user>65532:65532</user>
            <entrypoint>
              <arg>java</arg>
              <arg>@/app/resources/java.args</arg>
              <arg>-cp</arg>
              <arg>/opt/plaza/lib/*</arg>
              <arg>plaza.cli.Main</arg>
            </entrypoint>
            <ports>
              <port>7700</port>
              <port>7700/udp</port>
            </ports>
          </container>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- An image that is named for a registry is built for both architectures. A tar can hold only one. -->
      <id>registry</id>
      <activation>
        <property>
          <name>image</name>
        </property>
      </activation>
      <properties>
        <jib.from.platforms>linux/amd64,linux/arm64</jib.from.platforms>
      </properties>
    </profile>
  </profiles>
</project>
