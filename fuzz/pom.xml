<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>plaza</groupId>
    <artifactId>plaza</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>plaza-fuzz</artifactId>
  <name>plaza fuzz</name>
  <description>Fuzz tests. They have a JVM of their own, since Jazzer rewrites the classes that it loads.</description>

  <properties>
    <test.jvms>1</test.jvms>
    <maven.main.skip>true</maven.main.skip>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>plaza</groupId>
      <artifactId>plaza-loadgen</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.code-intelligence</groupId>
      <artifactId>jazzer-junit</artifactId>
      <version>0.30.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- In a small heap, an input that has memory set aside on its own word fails the test. -->
          <argLine>-Xmx192m -Xshare:off -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -Djdk.attach.allowAttachSelf=true --enable-native-access=ALL-UNNAMED</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Running only the seeds needs no instrumentation. -->
      <id>seeds</id>
      <activation>
        <property>
          <name>!env.JAZZER_FUZZ</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <systemPropertyVariables>
                <jazzer.hooks>false</jazzer.hooks>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
