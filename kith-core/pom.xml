<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kith</groupId>
    <artifactId>kith</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>kith-core</artifactId>
  <description>Vectors, metrics, every index and the index file.</description>

  <dependencies>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The tests that are tagged "kernels" run twice more: on 128-bit vectors, as ARM has them, and on none. -->
    <profile>
      <id>all-kernels</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>narrow-kernels</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>kernels</groups>
                  <argLine>${test.jvm} -XX:MaxVectorSize=16 -Dkernels=narrow</argLine>
                  <reportNameSuffix>narrow</reportNameSuffix>
                </configuration>
              </execution>
              <execution>
                <id>scalar-kernels</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>kernels</groups>
                  <argLine>-Dkernels=scalar</argLine>
                  <reportNameSuffix>scalar</reportNameSuffix>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
