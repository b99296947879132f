<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kith</groupId>
    <artifactId>kith</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>kith-cli</artifactId>
  <description>The kith command and its HTML reports.</description>

  <dependencies>
    <dependency>
      <groupId>dev.kith</groupId>
      <artifactId>kith-learn</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.kith</groupId>
      <artifactId>kith-io</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.21.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
