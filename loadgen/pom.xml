<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>plaza</groupId>
    <artifactId>plaza</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>plaza-loadgen</artifactId>
  <name>plaza loadgen</name>
  <description>Synthetic clients, simulation, captures, reports and experiments.</description>

  <dependencies>
    <dependency>
      <groupId>plaza</groupId>
      <artifactId>plaza-engine</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-yaml</artifactId>
    </dependency>
  </dependencies>
</project>
