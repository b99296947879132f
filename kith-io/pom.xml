<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kith</groupId>
    <artifactId>kith</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>kith-io</artifactId>
  <description>Reading and writing tables and vector files.</description>

  <dependencies>
    <dependency>
      <groupId>dev.kith</groupId>
      <artifactId>kith-core</artifactId>
    </dependency>
  </dependencies>
</project>
