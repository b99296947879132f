<?xml version="1.0" encoding="UTF-8"?>
<!-- The distribution: bin/kith, its libraries, shell completion, the examples and the manual. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>distribution</id>

  <fileSets>
    <fileSet>
      <directory>src/dist/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>src/dist/lib</directory>
      <outputDirectory>lib</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>../scripts</directory>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>find-jdk.sh</include>
        <include>jvm.*</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/staged</directory>
      <outputDirectory>.</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
        <include>examples/*</include>
      </includes>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>${project.build.directory}/${project.build.finalName}.jar</source>
      <outputDirectory>lib</outputDirectory>
      <destName>kith-cli.jar</destName>
    </file>
  </files>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>info.picocli:picocli</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
