<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>plaza</groupId>
    <artifactId>plaza</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>plaza-cli</artifactId>
  <name>plaza cli</name>
  <description>The plaza command.</description>

  <properties>
    <!-- These tests mostly wait for their runs to end. -->
    <test.jvms>4</test.jvms>
  </properties>

  <dependencies>
    <dependency>
      <groupId>plaza</groupId>
      <artifactId>plaza-loadgen</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-reader</artifactId>
      <version>${jline.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal-jni</artifactId>
      <version>${jline.version}</version>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit-junit5</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-pkitesting</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- Gathers the class path of bin/plaza in the folder that it names. -->
      <id>launcher</id>
      <activation>
        <property>
          <name>plaza.lib</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>copy-dependencies</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <outputDirectory>${plaza.lib}</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-jar-plugin</artifactId>
            <configuration>
              <outputDirectory>${plaza.lib}</outputDirectory>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <!-- The release archive, in every build but that of bin/plaza. -->
      <id>archive</id>
      <activation>
        <property>
          <name>!plaza.lib</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <!-- Lists the libraries in lib, with the licences that their POMs declare. -->
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>license-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>add-third-party</goal>
                </goals>
                <configuration>
                  <excludedScopes>test,provided</excludedScopes>
                  <excludedGroups>plaza</excludedGroups>
                  <failOnMissing>true</failOnMissing>
                  <force>true</force>
                  <fileTemplate>${project.basedir}/src/dist/third-party.ftl</fileTemplate>
                  <outputDirectory>${project.build.directory}</outputDirectory>
                  <licenseMerges>
                    <licenseMerge>Apache-2.0|Apache 2|Apache License 2.0|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
                    <licenseMerge>BSD-3-Clause|The BSD License</licenseMerge>
                    <licenseMerge>CC0-1.0|Public Domain, per Creative Commons CC0</licenseMerge>
                  </licenseMerges>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <finalName>plaza-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <tarLongFileMode>posix</tarLongFileMode>
                  <descriptors>
                    <descriptor>src/dist/archive.xml</descriptor>
                  </descriptors>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
