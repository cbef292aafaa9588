<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>plaza</groupId>
    <artifactId>plaza</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>plaza-cli</artifactId>
  <name>plaza cli</name>
  <description>The plaza command.</description>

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
  </dependencies>
</project>
