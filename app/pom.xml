<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>org.ibtwin</groupId>
    <artifactId>ibtwin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>ibtwin-app</artifactId>
  <description>The command line. Parses, calls and presents; decides nothing.</description>

  <dependencies>
    <dependency>
      <groupId>org.ibtwin</groupId>
      <artifactId>ibtwin-health</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibtwin</groupId>
      <artifactId>ibtwin-twin</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ibtwin</groupId>
      <artifactId>ibtwin-testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>
</project>
